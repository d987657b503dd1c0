// The functions that make vectors, such as `make_float4`.
#pragma once

#include <vector_types.h>

#ifdef __cplusplus
#define VKKCC_MAKE(name, parameters, ...)                                                          \
  VKKCC_SHARED constexpr name make_##name parameters { return {__VA_ARGS__}; }
#else
#define VKKCC_MAKE(name, parameters, ...)                                                          \
  static inline name make_##name parameters { return (name){__VA_ARGS__}; }
#endif

#define VKKCC_MAKERS(name, T)                                                                      \
  VKKCC_MAKE(name##1, (T x), x)                                                                    \
  VKKCC_MAKE(name##2, (T x, T y), x, y)                                                            \
  VKKCC_MAKE(name##3, (T x, T y, T z), x, y, z)                                                    \
  VKKCC_MAKE(name##4, (T x, T y, T z, T w), x, y, z, w)
VKKCC_FOR_EACH_VECTOR(VKKCC_MAKERS)

#define VKKCC_ALIGNED_MAKERS(name, T)                                                              \
  VKKCC_MAKE(name##4_16a, (T x, T y, T z, T w), x, y, z, w)                                        \
  VKKCC_MAKE(name##4_32a, (T x, T y, T z, T w), x, y, z, w)
VKKCC_FOR_EACH_WIDE_VECTOR(VKKCC_ALIGNED_MAKERS)

#undef VKKCC_ALIGNED_MAKERS
#undef VKKCC_MAKERS
#undef VKKCC_MAKE
