// C = A B in single precision, twice: for reading, and for speed.
//
//   vkkc matrix_product.cpp -o product.vkk --fp-contract=on
//   vkkc-run product.vkk tiled_product --global 16,16 'a=[[1,2],[3,4]]' 'b=[[5,6],[7,8]]'
//       c=zeros:2x2 --print c
#include <vkk/kernel.h>

/// Takes matrices of any shape. The range is C's columns and rows, each rounded up to 16.
[[vkk::kernel, vkk::workgroup_size(16, 16)]] void
tiled_product(vkk::view<const float, 2> a, vkk::view<const float, 2> b, vkk::view<float, 2> c) {
  constexpr int side = 16;
  auto a_tile = vkk::shared<float, side, side>();
  auto b_tile = vkk::shared<float, side, side>();
  int x = vkk::local_id(0), y = vkk::local_id(1);
  int column = vkk::global_id(0), row = vkk::global_id(1);
  int depth = a.extent(1);

  float sum = 0;
  for (int start = 0; start < depth; start += side) {
    a_tile(y, x) = row < c.extent(0) && start + x < depth ? a(row, start + x) : 0;
    b_tile(y, x) = column < c.extent(1) && start + y < depth ? b(start + y, column) : 0;
    vkk::barrier();
    VKK_UNROLL for (int k = 0; k < side; ++k) sum += a_tile(y, k) * b_tile(k, x);
    vkk::barrier();
  }
  if (row < c.extent(0) && column < c.extent(1))
    c(row, column) = sum;
}

using float4 = vkk::vec<float, 4>;

/// Eight elements of one column of A, and of one row of B.
struct Operands {
  float4 column[2], row[2];
};

/// It goes down one column and up the next, so that each product shares a factor with the last.
static void add_outer_product(float4 (&sums)[8][2], const Operands& of) {
  VKK_UNROLL for (unsigned x = 0; x < 8; ++x) {
    VKK_UNROLL for (unsigned step = 0; step < 8; ++step) {
      unsigned y = x % 2 == 0 ? step : 7 - step;
      sums[y][x / 4][x % 4] += of.column[y / 4][y % 4] * of.row[x / 4][x % 4];
    }
  }
}

/// A workgroup computes 128 x 128 elements of C, and an invocation holds 8 x 8 of them in
/// registers. While one slab of A and B is multiplied from shared memory the next is being loaded,
/// and with two slabs in turn one barrier a step is enough. Operands are read from shared memory
/// one product ahead, across that barrier too.
///
/// Rows are given as vectors of four. C's sides must be multiples of 128, and A's width of 16. The
/// range is (2 * C's columns, C's rows / 128).
[[vkk::kernel, vkk::workgroup_size(256)]] void register_tiled_product(vkk::view<const float4, 2> a,
                                                                      vkk::view<const float4, 2> b,
                                                                      vkk::view<float4, 2> c) {
  constexpr unsigned slab_depth = 8;
  // A's slabs are transposed. Their 33rd column spreads the transposing stores over all banks.
  auto a_slabs = vkk::shared<float4, 2, slab_depth, 33>();
  auto b_slabs = vkk::shared<float4, 2, slab_depth, 32>();

  unsigned id = vkk::local_id();
  unsigned first_row = vkk::group_id(1) * 128, first_vector = vkk::group_id(0) * 32;
  // 32 neighbouring invocations cover 4 x 8 places, so they share most of what they read.
  unsigned lane = id % 32, warp = id / 32;
  unsigned x = warp % 2 * 8 + lane % 8, y = warp / 2 * 4 + lane / 8;

  const float4* a_source = &a(first_row + id / 2, id % 2);
  const float4* b_source = &b(id / 32, first_vector + id % 32);
  float4 a_next = *a_source, b_next = *b_source;
  float4 sums[8][2] = {};

  auto stage_next = [&](unsigned slab) {
    VKK_UNROLL for (unsigned k = 0; k < 4; ++k) {
      a_slabs(slab, id % 2 * 4 + k, id / 8)[id / 2 % 4] = a_next[k];
    }
    b_slabs(slab, id / 32, id % 32) = b_next;
    vkk::barrier();
  };
  auto read = [&](unsigned slab, unsigned k) {
    return Operands{{a_slabs(slab, k, y), a_slabs(slab, k, y + 16)},
                    {b_slabs(slab, k, x), b_slabs(slab, k, x + 16)}};
  };

  stage_next(0);
  Operands next = read(0, 0);
  unsigned depth = b.extent(0);
  for (unsigned start = 0; start < depth; start += 2 * slab_depth) {
    VKK_UNROLL for (unsigned slab = 0; slab < 2; ++slab) {
      if (start + (slab + 1) * slab_depth < depth) {
        a_source += slab_depth / 4;
        b_source += slab_depth * b.extent(1);
      }
      a_next = *a_source;
      b_next = *b_source;

      VKK_UNROLL for (unsigned k = 1; k <= slab_depth; ++k) {
        Operands now = next;
        if (k == slab_depth)
          stage_next(1 - slab);
        next = k == slab_depth ? read(1 - slab, 0) : read(slab, k);
        add_outer_product(sums, now);
      }
    }
  }

  VKK_UNROLL for (unsigned row = 0; row < 8; ++row) {
    VKK_UNROLL for (unsigned side = 0; side < 2; ++side) {
      c(first_row + row / 4 * 64 + y * 4 + row % 4, first_vector + side * 16 + x) = sums[row][side];
    }
  }
}
