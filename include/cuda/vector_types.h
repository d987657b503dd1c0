// The vector types, such as `float4`, and `dim3`.
#pragma once

#include <vkkcc/qualifiers.h>

/// Calls `APPLY(name, element type)` for each family of vectors.
#define VKKCC_FOR_EACH_VECTOR(APPLY)                                                               \
  APPLY(char, signed char)                                                                         \
  APPLY(uchar, unsigned char)                                                                      \
  APPLY(short, short)                                                                              \
  APPLY(ushort, unsigned short)                                                                    \
  APPLY(int, int)                                                                                  \
  APPLY(uint, unsigned)                                                                            \
  APPLY(float, float)                                                                              \
  VKKCC_FOR_EACH_WIDE_VECTOR(APPLY)

#define VKKCC_FOR_EACH_WIDE_VECTOR(APPLY)                                                          \
  APPLY(long, long)                                                                                \
  APPLY(ulong, unsigned long)                                                                      \
  APPLY(longlong, long long)                                                                       \
  APPLY(ulonglong, unsigned long long)                                                             \
  APPLY(double, double)

// The typedef is for C.
#define VKKCC_VECTOR(name, alignment, T, ...)                                                      \
  typedef struct __attribute__((aligned(alignment))) name {                                        \
    T __VA_ARGS__;                                                                                 \
  } name;

#define VKKCC_VECTORS(name, T)                                                                     \
  VKKCC_VECTOR(name##1, sizeof(T), T, x)                                                           \
  VKKCC_VECTOR(name##2, 2 * sizeof(T), T, x, y)                                                    \
  VKKCC_VECTOR(name##3, sizeof(T), T, x, y, z)                                                     \
  VKKCC_VECTOR(name##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, T, x, y, z, w)
VKKCC_FOR_EACH_VECTOR(VKKCC_VECTORS)

#define VKKCC_ALIGNED_VECTORS(name, T)                                                             \
  VKKCC_VECTOR(name##4_16a, 16, T, x, y, z, w)                                                     \
  VKKCC_VECTOR(name##4_32a, 32, T, x, y, z, w)
VKKCC_FOR_EACH_WIDE_VECTOR(VKKCC_ALIGNED_VECTORS)

#undef VKKCC_ALIGNED_VECTORS
#undef VKKCC_VECTORS
#undef VKKCC_VECTOR

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  __host__ __device__ constexpr dim3(uint3 sizes) : x(sizes.x), y(sizes.y), z(sizes.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;

#ifdef __HIPCC__
#include <vkkcc/vector_operators.h>
#endif
