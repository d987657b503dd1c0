// libc++ looks for mbstate_t at this path.
#pragma once

typedef struct {
  unsigned __state[2];
} mbstate_t;
