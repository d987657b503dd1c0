// CUB's small types and macros.
#pragma once

#include <cub/config.cuh>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <float.h>
#include <iterator>
#include <limits>
#include <stdint.h>
#include <type_traits>

#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_QUOTIENT_FLOOR(x, y) ((x) / (y))
#define CUB_QUOTIENT_CEILING(x, y) (((x) + (y) - 1) / (y))
#define CUB_ROUND_UP_NEAREST(x, y) (CUB_QUOTIENT_CEILING(x, y) * (y))
#define CUB_ROUND_DOWN_NEAREST(x, y) ((x) / (y) * (y))

namespace VKKCC_CUB {

/// The value type of a sort that has only keys.
struct NullType {};

template <int N> struct Int2Type {
  enum { VALUE = N };
};

/// Rounds up.
template <int N> struct Log2 {
  enum { VALUE = N <= 1 ? 0 : 32 - __builtin_clz(N - 1) };
};

template <int N> struct PowerOfTwo {
  enum { VALUE = (N & (N - 1)) == 0 };
};

template <class A, class B> VKKCC_SHARED constexpr A DivideAndRoundUp(A dividend, B divisor) {
  return static_cast<A>(dividend / divisor + (dividend % divisor != 0));
}

/// Room for a `T` whose constructor must not run.
template <class T> struct Uninitialized {
  alignas(T) unsigned char storage[sizeof(T)];
  __host__ __device__ T& Alias() { return reinterpret_cast<T&>(*this); }
};

template <class K, class V> struct KeyValuePair {
  using Key = K;
  using Value = V;

  K key;
  V value;

  KeyValuePair() = default;
  __host__ __device__ KeyValuePair(const K& key, const V& value) : key(key), value(value) {}

  __host__ __device__ bool operator==(const KeyValuePair& other) const {
    return key == other.key && value == other.value;
  }
  __host__ __device__ bool operator!=(const KeyValuePair& other) const { return !(*this == other); }
};

template <class T> struct DoubleBuffer {
  T* d_buffers[2];
  int selector = 0;

  __host__ __device__ DoubleBuffer() : d_buffers{} {}
  __host__ __device__ DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}

  __host__ __device__ T* Current() { return d_buffers[selector]; }
  __host__ __device__ T* Alternate() { return d_buffers[selector ^ 1]; }
};

template <class T> struct FpLimits {
  static_assert(std::numeric_limits<T>::is_specialized, "this type has no std::numeric_limits");
  __host__ __device__ static constexpr T Max() { return std::numeric_limits<T>::max(); }
  __host__ __device__ static constexpr T Lowest() { return std::numeric_limits<T>::lowest(); }
};
template <class T> struct Traits : FpLimits<T> {};

} // namespace VKKCC_CUB
