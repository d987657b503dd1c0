// Clang's own follows the device's `long double`, which is narrower than the host's.
#ifndef __CLANG_MAX_ALIGN_T_DEFINED
#define __CLANG_MAX_ALIGN_T_DEFINED

typedef struct __attribute__((__aligned__(16))) {
  long long __words[4];
} max_align_t;

#endif
