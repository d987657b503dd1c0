#version 460
// The twins of examples/matrix_product.cpp and examples/tensor_core_product.cpp, which explain them.
#extension GL_GOOGLE_include_directive : require
#ifndef sgemm_prefetch
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#endif
#if defined(hgemm_nv2_128) || defined(hgemm_nv2_256)
#extension GL_NV_cooperative_matrix2 : require
#endif
#include "common.glsl"

ARGUMENTS { uint n; };
#define EACH(i, count) [[unroll]] for (uint i = 0; i < count; i++)

#if defined(sgemm_prefetch)
INPUT(0, vec4, a);
INPUT(1, vec4, b);
OUTPUT(2, vec4, c);
shared vec4 a_slabs[2][8][33], b_slabs[2][8][32];
vec4 a_next, b_next;

void stage_next(uint slab) {
  uint id = gl_LocalInvocationID.x;
  EACH(k, 4) a_slabs[slab][id % 2 * 4 + k][id / 8][id / 2 % 4] = a_next[k];
  b_slabs[slab][id / 32][id % 32] = b_next;
  barrier();
}

vec4[4] read(uint slab, uint k, uint x, uint y) {
  return vec4[](a_slabs[slab][k][y], a_slabs[slab][k][y + 16], b_slabs[slab][k][x],
                b_slabs[slab][k][x + 16]);
}

void main() {
  uint id = gl_LocalInvocationID.x, lane = id % 32, warp = id / 32, pitch = n / 4;
  uint x = warp % 2 * 8 + lane % 8, y = warp / 2 * 4 + lane / 8;
  uint first_row = gl_WorkGroupID.y * 128, first_vector = gl_WorkGroupID.x * 32;
  uint in_a = (first_row + id / 2) * pitch + id % 2, in_b = warp * pitch + first_vector + lane;
  vec4 sums[8][2];
  EACH(row, 8) sums[row][0] = sums[row][1] = vec4(0);
  a_next = a[in_a];
  b_next = b[in_b];
  stage_next(0);
  vec4 next[4] = read(0, 0, x, y);
  for (uint start = 0; start < n; start += 16) EACH(slab, 2) {
    if (start + 8 * slab + 8 < n) {
      in_a += 2;
      in_b += 8 * pitch;
    }
    a_next = a[in_a];
    b_next = b[in_b];
    EACH(k, 8) {
      vec4 now[4] = next;
      if (k == 7) stage_next(1 - slab);
      next = k == 7 ? read(1 - slab, 0, x, y) : read(slab, k + 1, x, y);
      EACH(column, 8) EACH(step, 8) {
        uint row = column % 2 == 0 ? step : 7 - step;
        sums[row][column / 4][column % 4] += now[row / 4][row % 4] * now[2 + column / 4][column % 4];
      }
    }
  }
  EACH(row, 8) EACH(side, 2)
    c[(first_row + row / 4 * 64 + y * 4 + row % 4) * pitch + first_vector + 16 * side + x] =
        sums[row][side];
}

#elif defined(hgemm_khr)
INPUT(0, uvec4, a);
INPUT(1, uvec4, b);
OUTPUT(2, float, c);
shared uvec4 a_stage[128 * 5], b_stage[128 * 5];
uvec4 a_next[4], b_next[4];
#define TILE(type, use) coopmat<type, gl_ScopeSubgroup, 16, 16, gl_MatrixUse##use>

void fetch(uint start) {
  uint id = gl_LocalInvocationID.x;
  EACH(copy, 4) {
    uint row = id / 4 + 32 * copy;
    a_next[copy] = a[(gl_WorkGroupID.y * 128 + row) * (n / 8) + start + id % 4];
    b_next[copy] = b[(gl_WorkGroupID.x * 128 + row) * (n / 8) + start + id % 4];
  }
}

void main() {
  uint id = gl_LocalInvocationID.x;
  uint own_row = gl_SubgroupID / 2 * 64, own_column = gl_SubgroupID % 2 * 64;
  TILE(float, Accumulator) sums[4][4];
  EACH(row, 4) EACH(column, 4) sums[row][column] = TILE(float, Accumulator)(0);
  fetch(0);
  for (uint start = 0; start < n / 8; start += 4) {
    EACH(copy, 4) {
      a_stage[(id / 4 + 32 * copy) * 5 + id % 4] = a_next[copy];
      b_stage[(id / 4 + 32 * copy) * 5 + id % 4] = b_next[copy];
    }
    barrier();
    if (start + 4 < n / 8) fetch(start + 4);
    EACH(k, 2) {
      TILE(float16_t, B) b_tiles[4];
      EACH(column, 4)
        coopMatLoad(b_tiles[column], b_stage, (own_column + 16 * column) * 5 + 2 * k, 5,
                    gl_CooperativeMatrixLayoutColumnMajor);
      EACH(row, 4) {
        TILE(float16_t, A) a_tile;
        coopMatLoad(a_tile, a_stage, (own_row + 16 * row) * 5 + 2 * k, 5,
                    gl_CooperativeMatrixLayoutRowMajor);
        EACH(column, 4) sums[row][column] = coopMatMulAdd(a_tile, b_tiles[column], sums[row][column]);
      }
    }
    barrier();
  }
  uint corner = (gl_WorkGroupID.y * 128 + own_row) * n + gl_WorkGroupID.x * 128 + own_column;
  EACH(row, 4) EACH(column, 4)
    coopMatStore(sums[row][column], c, corner + 16 * (row * n + column), n,
                 gl_CooperativeMatrixLayoutRowMajor);
}

#else
INPUT(0, float16_t, a);
INPUT(1, float16_t, b);
OUTPUT(2, float, c);
#ifdef hgemm_nv2_128
const uint width = 128;
#else
const uint width = 256;
#endif
#define TILE(type, rows, columns, use) coopmat<type, gl_ScopeWorkgroup, rows, columns, gl_MatrixUse##use>

void main() {
  // The mask shows the driver that rows are aligned.
  uint row = gl_WorkGroupID.y * 128, column = gl_WorkGroupID.x * width, side = n & ~255u;
  tensorLayoutNV<2> square = setTensorLayoutStrideNV(
      setTensorLayoutDimensionNV(createTensorLayoutNV(2), side, side), side, 1);
  tensorViewNV<2, false, 1, 0> transposed = createTensorViewNV(2, false, 1, 0);
  TILE(float, 128, width, Accumulator) sum = TILE(float, 128, width, Accumulator)(0);
  [[dont_unroll]] for (uint start = 0; start < side; start += 256) EACH(k, 8) {
    TILE(float16_t, 128, 32, A) a_tile;
    TILE(float16_t, 32, width, B) b_tile;
    coopMatLoadTensorNV(a_tile, a, 0, sliceTensorLayoutNV(square, row, 128, start + 32 * k, 32));
    coopMatLoadTensorNV(b_tile, b, 0, sliceTensorLayoutNV(square, column, width, start + 32 * k, 32),
                        transposed);
    sum = coopMatMulAdd(a_tile, b_tile, sum);
  }
  coopMatStoreTensorNV(sum, c, 0, sliceTensorLayoutNV(square, row, 128, column, width));
}
#endif
