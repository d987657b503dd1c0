// `min` and `max`, on both sides.
#pragma once

#include <vkkcc/qualifiers.h>

// Where signs are mixed, the signed argument becomes unsigned.
#define VKKCC_INTEGERS(prefix, T, A, B)                                                            \
  static VKKCC_SHARED T prefix##min(A a, B b) { return (T)b < (T)a ? b : a; }                      \
  static VKKCC_SHARED T prefix##max(A a, B b) { return (T)a < (T)b ? b : a; }
#define VKKCC_SIGNS(T)                                                                             \
  VKKCC_INTEGERS(, T, T, T)                                                                        \
  VKKCC_INTEGERS(, unsigned T, unsigned T, unsigned T)                                             \
  VKKCC_INTEGERS(, unsigned T, T, unsigned T)                                                      \
  VKKCC_INTEGERS(, unsigned T, unsigned T, T)
VKKCC_SIGNS(int)
VKKCC_SIGNS(long)
VKKCC_SIGNS(long long)
VKKCC_INTEGERS(u, unsigned, unsigned, unsigned)
VKKCC_INTEGERS(ll, long long, long long, long long)
VKKCC_INTEGERS(ull, unsigned long long, unsigned long long, unsigned long long)
#undef VKKCC_SIGNS
#undef VKKCC_INTEGERS

#define VKKCC_FLOATS(T, f, A, B)                                                                   \
  static VKKCC_SHARED T min(A a, B b) { return __builtin_fmin##f(a, b); }                          \
  static VKKCC_SHARED T max(A a, B b) { return __builtin_fmax##f(a, b); }
VKKCC_FLOATS(float, f, float, float)
VKKCC_FLOATS(double, , double, double)
VKKCC_FLOATS(double, , float, double)
VKKCC_FLOATS(double, , double, float)
#undef VKKCC_FLOATS
