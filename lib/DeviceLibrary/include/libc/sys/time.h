// Declared for the host-only parts of shared headers. A kernel cannot call these.
#pragma once

#include <bits/linkage.h>
#include <sys/types.h>

struct timeval {
  time_t tv_sec;
  suseconds_t tv_usec;
};

__VKK_BEGIN_C
int gettimeofday(struct timeval *, void *);
__VKK_END_C
