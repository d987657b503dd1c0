// The algorithms of examples/matrix_product.cpp and examples/tensor_core_product.cpp, which explain
// them. A block of 256 computes 128 x 128 elements.
#include "export.cuh"

#include <mma.h>

static __device__ float lane_of(const float4& vector, int lane) { return (&vector.x)[lane]; }

KERNEL __launch_bounds__(256, 2)
    sgemm_prefetch(In<float4> a, In<float4> b, Out<float4> c, unsigned n) {
  __shared__ float4 a_slabs[2][8][33], b_slabs[2][8][32];
  unsigned id = threadIdx.x, lane = id % 32, warp = id / 32, pitch = n / 4;
  unsigned x = warp % 2 * 8 + lane % 8, y = warp / 2 * 4 + lane / 8;
  unsigned first_row = blockIdx.y * 128, first_vector = blockIdx.x * 32;
  unsigned in_a = (first_row + id / 2) * pitch + id % 2, in_b = warp * pitch + first_vector + lane;
  float4 a_next = a[in_a], b_next = b[in_b], sums[8][2] = {};

  for (unsigned start = 0; start < n; start += 16) {
#pragma unroll
    for (unsigned slab = 0; slab < 2; ++slab) {
#pragma unroll
      for (int k = 0; k < 4; ++k)
        (&a_slabs[slab][id % 2 * 4 + k][0].x)[id / 2] = lane_of(a_next, k);
      b_slabs[slab][warp][lane] = b_next;
      __syncthreads();
      if (start + (slab + 1) * 8 < n) {
        in_a += 2;
        in_b += 8 * pitch;
      }
      a_next = a[in_a];
      b_next = b[in_b];
#pragma unroll
      for (int k = 0; k < 8; ++k) {
        float4 column[] = {a_slabs[slab][k][y], a_slabs[slab][k][y + 16]};
        float4 left = b_slabs[slab][k][x], right = b_slabs[slab][k][x + 16];
#pragma unroll
        for (int row = 0; row < 8; ++row) {
          sums[row][0] += lane_of(column[row / 4], row % 4) * left;
          sums[row][1] += lane_of(column[row / 4], row % 4) * right;
        }
      }
    }
  }
#pragma unroll
  for (int row = 0; row < 8; ++row) {
    unsigned at = (first_row + row / 4 * 64 + y * 4 + row % 4) * pitch + first_vector + x;
    c[at] = sums[row][0];
    c[at + 16] = sums[row][1];
  }
}
EXPORT(sgemm_prefetch)

KERNEL __launch_bounds__(256, 2) hgemm_khr(In<uint4> a, In<uint4> b, Out<float> c, unsigned n) {
  using namespace nvcuda::wmma;
  constexpr int stage_pitch = 40;
  __shared__ alignas(32) half a_stage[128][stage_pitch], b_stage[128][stage_pitch];
  unsigned warp = threadIdx.x / 32, own_row = warp / 4 * 64, own_column = warp % 4 * 32;
  unsigned first_row = blockIdx.y * 128, first_column = blockIdx.x * 128, pitch = n / 8;
  unsigned copied_row = threadIdx.x / 4, copied_vector = threadIdx.x % 4;

  uint4 a_next[2], b_next[2];
  auto fetch = [&](unsigned start) {
#pragma unroll
    for (int copy = 0; copy < 2; ++copy) {
      a_next[copy] = a[(first_row + copied_row + 64 * copy) * pitch + start + copied_vector];
      b_next[copy] = b[(first_column + copied_row + 64 * copy) * pitch + start + copied_vector];
    }
  };
  fragment<accumulator, 16, 16, 16, float> sums[4][2];
#pragma unroll
  for (int tile = 0; tile < 8; ++tile)
    fill_fragment(sums[tile / 2][tile % 2], 0);

  fetch(0);
  for (unsigned start = 0; start < pitch; start += 4) {
#pragma unroll
    for (int copy = 0; copy < 2; ++copy) {
      reinterpret_cast<uint4*>(a_stage[copied_row + 64 * copy])[copied_vector] = a_next[copy];
      reinterpret_cast<uint4*>(b_stage[copied_row + 64 * copy])[copied_vector] = b_next[copy];
    }
    __syncthreads();
    if (start + 4 < pitch)
      fetch(start + 4);
#pragma unroll
    for (int k = 0; k < 32; k += 16) {
      fragment<matrix_b, 16, 16, 16, half, col_major> right[2];
      load_matrix_sync(right[0], &b_stage[own_column][k], stage_pitch);
      load_matrix_sync(right[1], &b_stage[own_column + 16][k], stage_pitch);
#pragma unroll
      for (int row = 0; row < 4; ++row) {
        fragment<matrix_a, 16, 16, 16, half, row_major> left;
        load_matrix_sync(left, &a_stage[own_row + 16 * row][k], stage_pitch);
        mma_sync(sums[row][0], left, right[0], sums[row][0]);
        mma_sync(sums[row][1], left, right[1], sums[row][1]);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int tile = 0; tile < 8; ++tile) {
    unsigned row = first_row + own_row + tile / 2 * 16;
    store_matrix_sync(&c[row * n + first_column + own_column + tile % 2 * 16],
                      sums[tile / 2][tile % 2], n, mem_row_major);
  }
}
EXPORT(hgemm_khr)
