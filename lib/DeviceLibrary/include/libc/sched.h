// Declared for the host-only parts of shared headers. A kernel cannot call these.
#pragma once

#include <bits/linkage.h>

__VKK_BEGIN_C
int sched_yield(void);
__VKK_END_C
