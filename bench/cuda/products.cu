// The algorithms of examples/matrix_product.cpp and examples/tensor_core_product.cpp, which explain
// them. A block computes 128 x 128 elements.
#include "export.cuh"

#include <mma.h>

static __device__ float& lane_of(float4& vector, int lane) { return (&vector.x)[lane]; }

KERNEL __launch_bounds__(256, 2)
    sgemm_prefetch(In<float4> a, In<float4> b, Out<float4> c, unsigned n) {
  __shared__ float4 a_slabs[2][8][33], b_slabs[2][8][32];
  unsigned id = threadIdx.x, lane = id % 32, warp = id / 32, pitch = n / 4;
  unsigned x = warp % 2 * 8 + lane % 8, y = warp / 2 * 4 + lane / 8;
  unsigned first_row = blockIdx.y * 128, first_vector = blockIdx.x * 32;
  unsigned in_a = (first_row + id / 2) * pitch + id % 2, in_b = warp * pitch + first_vector + lane;
  float4 a_next = a[in_a], b_next = b[in_b], sums[8][2] = {};

  auto stage_next = [&](unsigned slab) {
#pragma unroll
    for (int k = 0; k < 4; ++k)
      (&a_slabs[slab][id % 2 * 4 + k][0].x)[id / 2] = lane_of(a_next, k);
    b_slabs[slab][warp][lane] = b_next;
    __syncthreads();
  };
  struct Operands {
    float4 column[2], row[2];
  };
  auto read = [&](unsigned slab, unsigned k) {
    return Operands{{a_slabs[slab][k][y], a_slabs[slab][k][y + 16]},
                    {b_slabs[slab][k][x], b_slabs[slab][k][x + 16]}};
  };

  stage_next(0);
  Operands next = read(0, 0);
  for (unsigned start = 0; start < n; start += 16) {
#pragma unroll
    for (unsigned slab = 0; slab < 2; ++slab) {
      if (start + (slab + 1) * 8 < n) {
        in_a += 2;
        in_b += 8 * pitch;
      }
      a_next = a[in_a];
      b_next = b[in_b];
#pragma unroll
      for (int k = 1; k <= 8; ++k) {
        Operands now = next;
        if (k == 8)
          stage_next(1 - slab);
        next = k == 8 ? read(1 - slab, 0) : read(slab, k);
#pragma unroll
        for (int step = 0; step < 64; ++step) {
          int column = step / 8, row = column % 2 == 0 ? step % 8 : 7 - step % 8;
          lane_of(sums[row][column / 4], column % 4) +=
              lane_of(now.column[row / 4], row % 4) * lane_of(now.row[column / 4], column % 4);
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

KERNEL __launch_bounds__(128, 2) hgemm_khr(In<uint4> a, In<uint4> b, Out<float> c, unsigned n) {
  using namespace nvcuda::wmma;
  constexpr int stage_pitch = 40;
  __shared__ alignas(32) half a_stage[128][stage_pitch], b_stage[128][stage_pitch];
  unsigned warp = threadIdx.x / 32, own_row = warp / 2 * 64, own_column = warp % 2 * 64;
  unsigned first_row = blockIdx.y * 128, first_column = blockIdx.x * 128, pitch = n / 8;
  unsigned copied_row = threadIdx.x / 4, copied_vector = threadIdx.x % 4;

  uint4 a_next[4], b_next[4];
  auto fetch = [&](unsigned start) {
#pragma unroll
    for (int copy = 0; copy < 4; ++copy) {
      a_next[copy] = a[(first_row + copied_row + 32 * copy) * pitch + start + copied_vector];
      b_next[copy] = b[(first_column + copied_row + 32 * copy) * pitch + start + copied_vector];
    }
  };
  fragment<accumulator, 16, 16, 16, float> sums[4][4];
#pragma unroll
  for (int tile = 0; tile < 16; ++tile)
    fill_fragment(sums[tile / 4][tile % 4], 0);

  fetch(0);
  for (unsigned start = 0; start < pitch; start += 4) {
#pragma unroll
    for (int copy = 0; copy < 4; ++copy) {
      reinterpret_cast<uint4*>(a_stage[copied_row + 32 * copy])[copied_vector] = a_next[copy];
      reinterpret_cast<uint4*>(b_stage[copied_row + 32 * copy])[copied_vector] = b_next[copy];
    }
    __syncthreads();
    if (start + 4 < pitch)
      fetch(start + 4);
#pragma unroll
    for (int k = 0; k < 32; k += 16) {
      fragment<matrix_b, 16, 16, 16, half, col_major> right[4];
#pragma unroll
      for (int column = 0; column < 4; ++column)
        load_matrix_sync(right[column], &b_stage[own_column + 16 * column][k], stage_pitch);
#pragma unroll
      for (int row = 0; row < 4; ++row) {
        fragment<matrix_a, 16, 16, 16, half, row_major> left;
        load_matrix_sync(left, &a_stage[own_row + 16 * row][k], stage_pitch);
#pragma unroll
        for (int column = 0; column < 4; ++column)
          mma_sync(sums[row][column], left, right[column], sums[row][column]);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int tile = 0; tile < 16; ++tile) {
    unsigned row = first_row + own_row + tile / 4 * 16;
    store_matrix_sync(&c[row * n + first_column + own_column + tile % 4 * 16],
                      sums[tile / 4][tile % 4], n, mem_row_major);
  }
}
EXPORT(hgemm_khr)
