// RUN: vkkcc -arch=sm_80 %s -o %t && %t
// The elements are small integers, so every type gives exact products.

#include "Inputs/results.h"

#include <climits>
#include <cuda_bf16.h>
#include <mma.h>
#include <type_traits>

using namespace nvcuda::wmma;

constexpr int stride = 48, room = 32 * stride;

/// Two warps each compute 2 * (a * b + c) from matrices of their own.
template <int M, int N, int K, class T, class LayoutA, class LayoutB, class Stored, class Sum>
__global__ void multiply(const Stored* a, const Stored* b, Sum* c, layout_t layout) {
  int offset = linear_thread() / 32 * room;
  fragment<matrix_a, M, N, K, T, LayoutA> left;
  fragment<matrix_b, M, N, K, T, LayoutB> right;
  fragment<accumulator, M, N, K, Sum> sums;
  load_matrix_sync(left, a + offset, stride);
  load_matrix_sync(right, b + offset, stride);
  load_matrix_sync(sums, c + offset, stride, layout);
  mma_sync(sums, left, right, sums);
  for (int index = 0; index < sums.num_elements; ++index)
    sums.x[index] = sums.x[index] + sums.x[index];
  store_matrix_sync(c + offset, sums, stride, layout);
}

int place(bool by_rows, int row, int column) {
  return by_rows ? row * stride + column : column * stride + row;
}

template <int M, int N, int K, class T, class LayoutA, class LayoutB, class Sum, class Stored = T>
void test_product(layout_t layout) {
  auto element = [](int index) {
    return std::is_unsigned<T>::value ? sample(index) + 200 : sample(index) / 8;
  };
  std::vector<Stored> a(2 * room), b(2 * room);
  std::vector<Sum> c(2 * room);
  std::vector<int> expected(2 * room);
  for (int index = 0; index < 2 * room; ++index) {
    a[index] = Stored(float(element(index)));
    b[index] = Stored(float(element(3 * index)));
    c[index] = Sum(float(expected[index] = sample(index)));
  }
  for (int offset : {0, room})
    for (int row = 0; row < M; ++row)
      for (int column = 0; column < N; ++column) {
        int& sum = expected[offset + place(layout == mem_row_major, row, column)];
        for (int k = 0; k < K; ++k)
          sum += element(offset + place(std::is_same<LayoutA, row_major>::value, row, k)) *
                 element(3 * (offset + place(std::is_same<LayoutB, row_major>::value, k, column)));
        sum *= 2;
      }
  DeviceArray<Stored> left(a), right(b);
  DeviceArray<Sum> sums(c);
  multiply<M, N, K, T, LayoutA, LayoutB>
      <<<1, dim3(16, 4)>>>(left.data(), right.data(), sums.data(), layout);
  c = sums.read();
  for (int index = 0; index < 2 * room; ++index)
    CHECK(float(c[index]) == expected[index]);
}

template <class Use, int M, int N, int K, class T, class Layout = row_major>
constexpr int length = fragment<Use, M, N, K, T, Layout>::num_elements;

__global__ void edge_cases(Table out) {
  static_assert(length<matrix_a, 8, 32, 16, half> == 16 && length<matrix_b, 32, 8, 16, half> == 16);
  static_assert(length<matrix_a, 32, 8, 16, __nv_bfloat16> == 16);
  static_assert(length<matrix_b, 32, 8, 16, signed char> == 4);
  static_assert(length<matrix_a, 16, 16, 8, precision::tf32> == 4);
  static_assert(length<matrix_b, 8, 8, 4, double> == 1);
  static_assert(length<accumulator, 16, 16, 16, half, void> == 8);
  static_assert(length<accumulator, 8, 8, 4, double, void> == 2);

  fragment<matrix_a, 16, 16, 16, signed char, row_major> a;
  fragment<matrix_b, 16, 16, 16, signed char, col_major> b;
  fragment<accumulator, 16, 16, 16, int> c, d;
  fill_fragment(a, 100);
  fill_fragment(b, -100);
  fill_fragment(c, INT_MIN + 5);
  for (bool saturate : {true, false}) {
    mma_sync(d, a, b, c, saturate);
    out.put(d.x[threadIdx.x % 8]);
  }
  out.put(__float_to_tf32(2040.0f + threadIdx.x));
}

int main() {
  test_product<16, 16, 16, half, row_major, col_major, float>(mem_row_major);
  test_product<8, 32, 16, half, col_major, row_major, half>(mem_col_major);
  test_product<32, 8, 16, __nv_bfloat16, row_major, row_major, float>(mem_row_major);
  test_product<16, 16, 8, precision::tf32, col_major, col_major, float, float>(mem_col_major);
  test_product<32, 8, 16, signed char, row_major, col_major, int>(mem_col_major);
  test_product<16, 16, 16, unsigned char, col_major, row_major, int>(mem_row_major);
  test_product<8, 8, 4, double, row_major, col_major, double>(mem_row_major);

  Results results(32);
  edge_cases<<<1, 32>>>(results.table());
  EXPECT(results, 32, INT_MIN);
  EXPECT(results, 32, INT_MAX - 160000 + 6);
  EXPECT(results, 32, i <= 8 ? 2040 + i : 2040 + i + i % 2);
}
