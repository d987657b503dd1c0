// C = A B^T on tensor cores, from f16 inputs to an f32 result.
//
// A workgroup of eight subgroups computes a square of 8 x 8 matrix tiles, 4 x 2 to a subgroup. It
// stages two tiles' depth of A and B in shared memory, and loads the next while it multiplies.
//
// Rows of A and B are given as vectors of eight. For product_16x16, C's sides must be multiples of
// 128 and A's width of 32, and the range is (2 * C's columns, C's rows / 128). For product_8x8 they
// are 64 and 16, and (C's columns, C's rows / 64).
#include <vkk/kernel.h>

using half8 = vkk::vec<vkk::half, 8>;
using Operand = vkk::view<const half8, 2>;

template <int Side, int Lanes>
[[vkk::kernel, vkk::workgroup_size(8 * Lanes), vkk::subgroup_size(Lanes)]] void
product(Operand a, Operand b, vkk::view<float, 2> c) {
  constexpr unsigned invocations = 8 * Lanes;
  constexpr unsigned rows = 8 * Side;
  constexpr unsigned vectors = 2 * Side / 8;
  constexpr unsigned copies = rows * vectors / invocations;
  // The spare vector in each row spreads a tile's rows over the banks of shared memory.
  auto a_stage = vkk::shared<half8, rows, vectors + 1>();
  auto b_stage = vkk::shared<half8, rows, vectors + 1>();
  auto as_halves = [](vkk::view<half8, 2> stage) {
    return vkk::view<vkk::half, 2>(&stage(0, 0)[0], stage.extent(0), 8 * stage.extent(1));
  };

  unsigned id = vkk::local_id(), subgroup = vkk::subgroup::id();
  unsigned first_row = vkk::group_id(1) * rows, first_column = vkk::group_id(0) * rows;
  unsigned own_row = subgroup / 4 * 4 * Side, own_column = subgroup % 4 * 2 * Side;

  half8 a_next[copies], b_next[copies];
  auto fetch = [&](unsigned start) {
    VKK_UNROLL for (unsigned copy = 0; copy < copies; ++copy) {
      unsigned at = id + copy * invocations;
      a_next[copy] = a(first_row + at / vectors, start + at % vectors);
      b_next[copy] = b(first_column + at / vectors, start + at % vectors);
    }
  };

  vkk::matrix<float, Side, Side, vkk::matrix_use::accumulator> sums[4][2];
  unsigned depth = a.extent(1);
  fetch(0);
  for (unsigned start = 0; start < depth; start += vectors) {
    VKK_UNROLL for (unsigned copy = 0; copy < copies; ++copy) {
      unsigned at = id + copy * invocations;
      a_stage(at / vectors, at % vectors) = a_next[copy];
      b_stage(at / vectors, at % vectors) = b_next[copy];
    }
    vkk::barrier();
    if (start + vectors < depth)
      fetch(start + vectors);

    VKK_UNROLL for (unsigned k = 0; k < 2 * Side; k += Side) {
      vkk::matrix<vkk::half, Side, Side, vkk::matrix_use::b> right[2];
      VKK_UNROLL for (unsigned column = 0; column < 2; ++column) {
        right[column].load(vkk::transpose(as_halves(b_stage)), k, own_column + column * Side);
      }
      VKK_UNROLL for (unsigned row = 0; row < 4; ++row) {
        vkk::matrix<vkk::half, Side, Side, vkk::matrix_use::a> left;
        left.load(as_halves(a_stage), own_row + row * Side, k);
        VKK_UNROLL for (unsigned column = 0; column < 2; ++column) {
          sums[row][column] = vkk::multiply_add(left, right[column], sums[row][column]);
        }
      }
    }
    vkk::barrier();
  }

  VKK_UNROLL for (unsigned row = 0; row < 4; ++row) {
    VKK_UNROLL for (unsigned column = 0; column < 2; ++column) {
      sums[row][column].store(c, first_row + own_row + row * Side,
                              first_column + own_column + column * Side);
    }
  }
}

// A device offers only some shapes. Each kernel lists its own, so a host can ask which one runs.
VKK_EXPORT(product_16x16, product<16, 32>); // NVIDIA
VKK_EXPORT(product_8x8, product<8, 8>);     // lavapipe
