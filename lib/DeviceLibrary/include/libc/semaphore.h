// Declared for the host-only parts of shared headers. A kernel cannot call these.
#pragma once

#include <bits/linkage.h>

typedef struct {
  long __state[4];
} sem_t;

__VKK_BEGIN_C
int sem_init(sem_t *, int, unsigned), sem_destroy(sem_t *), sem_wait(sem_t *), sem_post(sem_t *);
__VKK_END_C
