// C = A B^T on tensor cores, from f16 inputs to an f32 result.
//
// A workgroup of four subgroups computes a square of 8 x 8 matrix tiles, 4 x 4 to a subgroup. It
// stages two tiles' depth of A and B in shared memory, and loads the next while it multiplies.
// product_any_scope leaves all of that to the driver where it has matrices of workgroup scope,
// which needs --target=vulkan1.3.
//
// Rows of A and B are given as vectors of eight. C's sides must be multiples of 128 and A's width
// of 32, and the range is (C's columns, C's rows / 128). For product_8x8 they are 64 and 16, and
// (C's columns / 2, C's rows / 64).
#include <vkk/kernel.h>

using half8 = vkk::vec<vkk::half, 8>;
using Operand = vkk::view<const half8, 2>;
using vkk::matrix_use;

static vkk::view<const vkk::half, 2> as_halves(Operand vectors) {
  return {&vectors(0, 0)[0], vectors.extent(0), 8 * vectors.extent(1)};
}

template <int Side, int Lanes>
void multiply_in_subgroups(Operand a, Operand b, vkk::view<float, 2> c) {
  constexpr unsigned rows = 8 * Side;
  constexpr unsigned vectors = 2 * Side / 8;
  constexpr unsigned rows_at_once = 4 * Lanes / vectors;
  constexpr unsigned copies = rows / rows_at_once;
  // The spare vector in each row spreads a tile's rows over the banks of shared memory.
  auto a_stage = vkk::shared<half8, rows, vectors + 1>();
  auto b_stage = vkk::shared<half8, rows, vectors + 1>();

  unsigned id = vkk::local_id(), subgroup = vkk::subgroup::id();
  unsigned first_row = vkk::group_id(1) * rows, first_column = vkk::group_id(0) * rows;
  unsigned own_row = subgroup / 2 * 4 * Side, own_column = subgroup % 2 * 4 * Side;

  half8 a_next[copies], b_next[copies];
  auto fetch = [&](unsigned start) {
    VKK_UNROLL for (unsigned copy = 0; copy < copies; ++copy) {
      unsigned row = id / vectors + copy * rows_at_once;
      a_next[copy] = a(first_row + row, start + id % vectors);
      b_next[copy] = b(first_column + row, start + id % vectors);
    }
  };

  vkk::matrix<float, Side, Side, matrix_use::accumulator> sums[4][4];
  unsigned depth = a.extent(1);
  fetch(0);
  for (unsigned start = 0; start < depth; start += vectors) {
    VKK_UNROLL for (unsigned copy = 0; copy < copies; ++copy) {
      unsigned row = id / vectors + copy * rows_at_once;
      a_stage(row, id % vectors) = a_next[copy];
      b_stage(row, id % vectors) = b_next[copy];
    }
    vkk::barrier();
    if (start + vectors < depth)
      fetch(start + vectors);

    VKK_UNROLL for (unsigned k = 0; k < 2 * Side; k += Side) {
      vkk::matrix<vkk::half, Side, Side, matrix_use::b> b_tiles[4];
      VKK_UNROLL for (unsigned column = 0; column < 4; ++column) {
        b_tiles[column].load(vkk::transpose(as_halves(b_stage)), k, own_column + column * Side);
      }
      VKK_UNROLL for (unsigned row = 0; row < 4; ++row) {
        vkk::matrix<vkk::half, Side, Side, matrix_use::a> a_tile;
        a_tile.load(as_halves(a_stage), own_row + row * Side, k);
        VKK_UNROLL for (unsigned column = 0; column < 4; ++column) {
          sums[row][column] = vkk::multiply_add(a_tile, b_tiles[column], sums[row][column]);
        }
      }
    }
    vkk::barrier();
  }

  VKK_UNROLL for (unsigned row = 0; row < 4; ++row) {
    VKK_UNROLL for (unsigned column = 0; column < 4; ++column) {
      sums[row][column].store(c, first_row + own_row + row * Side,
                              first_column + own_column + column * Side);
    }
  }
}

template <int Side> void multiply_in_workgroup(Operand a, Operand b, vkk::view<float, 2> c) {
  constexpr int step = 32;
  int row = vkk::group_id(1) * Side, column = vkk::group_id(0) * Side;
  vkk::matrix<float, Side, Side, matrix_use::accumulator, vkk::scope::workgroup> sum;
  vkk::matrix<vkk::half, Side, step, matrix_use::a, vkk::scope::workgroup> a_tile;
  vkk::matrix<vkk::half, step, Side, matrix_use::b, vkk::scope::workgroup> b_tile;
  auto add_step = [&](int k) {
    a_tile.load(as_halves(a), row, k);
    b_tile.load(vkk::transpose(as_halves(b)), k, column);
    sum = vkk::multiply_add(a_tile, b_tile, sum);
  };
  // The driver loads ahead only within one iteration.
  int depth = 8 * a.extent(1), start = 0;
  for (; start + 8 * step <= depth; start += 8 * step)
    VKK_UNROLL for (int k = 0; k < 8 * step; k += step) add_step(start + k);
  for (; start < depth; start += step)
    add_step(start);
  sum.store(c, row, column);
}

template <int Side, int Lanes, bool AnyScope>
[[vkk::kernel, vkk::workgroup_size(4 * Lanes), vkk::subgroup_size(Lanes)]] void
product(Operand a, Operand b, vkk::view<float, 2> c) {
  if (AnyScope && vkk::workgroup::has_matrices())
    multiply_in_workgroup<8 * Side>(a, b, c);
  else
    multiply_in_subgroups<Side, Lanes>(a, b, c);
}

// A device offers only some shapes. Each kernel lists its own, so a host can ask which one runs.
VKK_EXPORT(product_16x16, product<16, 32, false>); // NVIDIA
VKK_EXPORT(product_any_scope, product<16, 32, true>);
VKK_EXPORT(product_8x8, product<8, 8, false>); // lavapipe
