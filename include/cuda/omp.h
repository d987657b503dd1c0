// GCC's header gives an attribute arguments that Clang does not know.
#pragma once

#ifdef __VKKC__
#define __malloc__(...) __malloc__
#endif
#include_next <omp.h>
#undef __malloc__
