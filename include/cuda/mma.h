// nvcuda::wmma: matrix products by a warp, in plain arithmetic and shuffles.
//
// A warp is seen as 8 rows of 4 lanes. Lane (g, t) holds a quarter t of the rows g, g + 8, ... of A
// and of the columns g, g + 8, ... of B. Of each 8 x 8 part of an accumulator it holds the columns
// 2t and 2t + 1 of row g, as NVIDIA's GPUs do.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <type_traits>
#include <vkkcc/collectives/lanes.h>

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
} // namespace precision

namespace experimental::precision {
#define VKKCC_NARROW_MATRIX                                                                        \
  __attribute__((unavailable("wmma has no 4-bit or 1-bit matrices in vkkc")))
struct VKKCC_NARROW_MATRIX u4;
struct VKKCC_NARROW_MATRIX s4;
struct VKKCC_NARROW_MATRIX b1;
#undef VKKCC_NARROW_MATRIX
} // namespace experimental::precision

#ifdef __VKKC__

namespace detail {

using namespace vkkcc::collectives;

template <class T, class... Choices>
constexpr bool one_of = (0 + ... + int(std::is_same<T, Choices>::value)) != 0;

template <class T> using stored = std::conditional_t<one_of<T, precision::tf32>, float, T>;

/// The type in which products are summed.
template <class T>
using summed = std::conditional_t<one_of<T, double>, double,
                                  std::conditional_t<std::is_integral<T>::value, int, float>>;

template <class Use, int M, int N, int K, class T> constexpr bool is_supported() {
  bool usual = K == 16 && M * N == 256 && (M == 8 || M == 16 || M == 32);
  bool of_tf32 = M == 16 && N == 16 && K == 8;
  if (one_of<T, double>)
    return M == 8 && N == 8 && K == 4;
  if (one_of<Use, accumulator>)
    return (usual && one_of<T, __half, float, int>) || (of_tf32 && one_of<T, float>);
  return (usual && one_of<T, __half, __nv_bfloat16, signed char, unsigned char>) ||
         (of_tf32 && one_of<T, precision::tf32>);
}

/// How many different elements a lane holds.
template <class Use, int M, int N, int K>
constexpr int held = (one_of<Use, matrix_a>   ? M * K
                      : one_of<Use, matrix_b> ? N * K
                                              : M * N) /
                     32;

VKKCC_DEVICE int lane_row() { return vkkcc::lane() / 4; }
VKKCC_DEVICE int lane_column() { return vkkcc::lane() % 4; }

/// Where a lane's `element` of an accumulator of `M` rows lies in memory.
template <int M> VKKCC_DEVICE unsigned place_of_sum(int element, unsigned stride, layout_t layout) {
  unsigned row = element / 2 % (M / 8) * 8 + lane_row();
  unsigned column = element / 2 / (M / 8) * 8 + lane_column() * 2 + element % 2;
  return layout == mem_row_major ? row * stride + column : column * stride + row;
}

/// The elements that `lane` holds of an operand, ready to multiply.
template <class T, int Count> struct operand_share {
  summed<T> values[Count];

  __device__ operand_share(const stored<T>* own, int lane) {
    raw_array<stored<T>, Count> packed;
    __builtin_memcpy(&packed, own, sizeof(packed));
    packed = __shfl_sync(all_lanes, packed, lane);
#pragma unroll
    for (int element = 0; element < Count; ++element)
      if constexpr (one_of<T, precision::tf32>)
        values[element] = __uint_as_float(__float_as_uint(packed[element]) & 0xffffe000);
      else
        values[element] = static_cast<summed<T>>(packed[element]);
  }
};

/// `c + products` as a `D`. Saturation keeps it in `D`'s finite range, and turns NaN into zero.
template <class D, class C, class Sum> VKKCC_DEVICE D finish(C c, Sum products, bool saturate) {
  if constexpr (one_of<D, int>) {
    int wrapped = static_cast<unsigned>(c) + products;
    bool overflowed = ((c ^ wrapped) & (products ^ wrapped)) < 0;
    return saturate && overflowed ? (c < 0 ? -__INT_MAX__ - 1 : __INT_MAX__) : wrapped;
  } else {
    constexpr Sum most = one_of<D, __half> ? 65504 : one_of<D, float> ? __FLT_MAX__ : __DBL_MAX__;
    Sum sum = static_cast<Sum>(c) + products;
    if (saturate)
      sum = sum != sum ? 0 : sum > most ? most : sum < -most ? -most : sum;
    return static_cast<D>(sum);
  }
}

} // namespace detail

template <class Use, int M, int N, int K, class T, class Layout = void> class fragment {
  static_assert(detail::is_supported<Use, M, N, K, T>(),
                "wmma has no fragment of this shape and type");
  static_assert(detail::one_of<Use, accumulator> == detail::one_of<Layout, void>,
                "matrix_a and matrix_b take a layout, and an accumulator takes none");

public:
  using element_type = T;
  using storage_element_type = detail::stored<T>;

  /// In CUDA an operand of halves has 16 elements in any shape. The spare ones repeat the others.
  enum {
    num_elements = detail::one_of<T, __half> && !detail::one_of<Use, accumulator>
                       ? 16
                       : detail::held<Use, M, N, K>,
    num_storage_elements = num_elements
  };

  storage_element_type x[num_elements];
};

/// Rounds to 10 bits of fraction, with ties away from zero.
VKKCC_DEVICE float __float_to_tf32(float value) {
  unsigned bits = __float_as_uint(value);
  bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
  return __uint_as_float((is_nan ? 0x7fffffff : bits + 0x1000) & 0xffffe000);
}

template <class Use, int M, int N, int K, class T, class Layout>
VKKCC_DEVICE void fill_fragment(fragment<Use, M, N, K, T, Layout>& target,
                                const detail::stored<T>& value) {
#pragma unroll
  for (auto& element : target.x)
    element = value;
}

// A load or a store is one operation of the whole warp, so programs put no __syncwarp between it
// and their lanes' own accesses of that memory.

template <class Use, int M, int N, int K, class T, class Layout>
VKKCC_DEVICE void load_matrix_sync(fragment<Use, M, N, K, T, Layout>& target,
                                   const detail::stored<T>* source, unsigned stride) {
  static_assert(!detail::one_of<Use, accumulator>,
                "loading an accumulator takes mem_row_major or mem_col_major as well");
  constexpr bool k_is_adjacent = detail::one_of<Use, matrix_a> == detail::one_of<Layout, row_major>;
  __syncwarp();
#pragma unroll
  for (int element = 0; element < target.num_elements; ++element) {
    unsigned line = element % detail::held<Use, M, N, K> / (K / 4) * 8 + detail::lane_row();
    unsigned k = detail::lane_column() * (K / 4) + element % (K / 4);
    target.x[element] = source[k_is_adjacent ? line * stride + k : k * stride + line];
  }
  __syncwarp();
}

template <int M, int N, int K, class T>
VKKCC_DEVICE void load_matrix_sync(fragment<accumulator, M, N, K, T>& target,
                                   const detail::stored<T>* source, unsigned stride,
                                   layout_t layout) {
  __syncwarp();
#pragma unroll
  for (int element = 0; element < target.num_elements; ++element)
    target.x[element] = source[detail::place_of_sum<M>(element, stride, layout)];
  __syncwarp();
}

template <int M, int N, int K, class T>
VKKCC_DEVICE void store_matrix_sync(detail::stored<T>* target,
                                    const fragment<accumulator, M, N, K, T>& source,
                                    unsigned stride, layout_t layout) {
  __syncwarp();
#pragma unroll
  for (int element = 0; element < source.num_elements; ++element)
    target[detail::place_of_sum<M>(element, stride, layout)] = source.x[element];
  __syncwarp();
}

/// d = a * b + c. `d` may be `c`.
template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
VKKCC_DEVICE void mma_sync(fragment<accumulator, M, N, K, D>& d,
                           const fragment<matrix_a, M, N, K, T, LayoutA>& a,
                           const fragment<matrix_b, M, N, K, T, LayoutB>& b,
                           const fragment<accumulator, M, N, K, C>& c, bool saturate = false) {
  using sum = detail::summed<T>;
  static_assert(detail::one_of<T, __half> ? detail::one_of<sum, detail::summed<C>> &&
                                                detail::one_of<sum, detail::summed<D>>
                                          : detail::one_of<sum, C> && detail::one_of<sum, D>,
                "these accumulators do not go with these operands");
  constexpr int depth = K / 4, parts_down = M / 8, parts_across = N / 8;
  sum products[M * N / 32] = {};
  for (int quarter = 0; quarter < 4; ++quarter) {
    detail::operand_share<T, parts_down * depth> rows(a.x, detail::lane_row() * 4 + quarter);
#pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
      detail::operand_share<T, parts_across * depth> columns(
          b.x, (detail::lane_column() * 2 + odd) * 4 + quarter);
#pragma unroll
      for (int part = 0; part < parts_down * parts_across; ++part)
#pragma unroll
        for (int k = 0; k < depth; ++k)
          products[part * 2 + odd] += rows.values[part % parts_down * depth + k] *
                                      columns.values[part / parts_down * depth + k];
    }
  }
#pragma unroll
  for (int element = 0; element < d.num_elements; ++element)
    d.x[element] = detail::finish<D>(c.x[element], products[element], saturate);
}

#endif

} // namespace nvcuda::wmma
