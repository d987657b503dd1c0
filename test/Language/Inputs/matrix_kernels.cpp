// Kernels for matrix.py. It defines the types and the shape.
#include <cstdint>
#include <vkk/kernel.h>

#ifndef ELEMENT
#define ELEMENT vkk::half
#define TOTAL float
#define TILE_M 8
#define TILE_N 8
#define TILE_K 8
#endif

using vkk::matrix_use, vkk::slice, vkk::view;
using Left = vkk::matrix<ELEMENT, TILE_M, TILE_K, matrix_use::a>;
using Right = vkk::matrix<ELEMENT, TILE_K, TILE_N, matrix_use::b>;
using Total = vkk::matrix<TOTAL, TILE_M, TILE_N, matrix_use::accumulator>;

/// NumPy has no bfloat16, so every element type comes as integers of its size.
using Bits = vkk::detail::conditional<sizeof(ELEMENT) == 1, std::uint8_t, std::uint16_t>;

template <class Layout> static auto elements(view<const Bits, 2, Layout> bits) {
  return view<const ELEMENT, 2, Layout>(reinterpret_cast<const ELEMENT*>(bits.data()),
                                        bits.extent(0), bits.extent(1));
}

/// c += a b. A workgroup computes two tiles side by side, and its first subgroup does the work.
[[vkk::kernel]] [[vkk::workgroup_size(64, 1, 1)]] void
product(view<const Bits, 2> a, view<const Bits, 2, vkk::column_major> b, view<TOTAL, 2> c) {
  int row = vkk::group_id(1) * TILE_M, column = vkk::group_id(0) * 2 * TILE_N;
  if (vkk::subgroup::id() != 0)
    return;
  Total totals[2];
  for (int k = 0; k < a.extent(1); k += TILE_K) {
    Left left;
    left.load(elements(a), row, k);
    for (int tile = 0; tile < 2; ++tile) {
      Right right;
      right.load(elements(b)(slice(k, vkk::none), slice(column + tile * TILE_N, vkk::none)));
      totals[tile] = vkk::multiply_add(left, right, totals[tile]);
    }
  }
  for (int tile = 0; tile < 2; ++tile) {
    Total old;
    old.load(c, row, column + tile * TILE_N);
    (old + totals[tile]).store(c, row, column + tile * TILE_N);
  }
}

[[vkk::kernel]] [[vkk::workgroup_size(64, 1, 1)]] void
element_wise(view<const Bits, 2> a, view<const TOTAL, 2> x, view<TOTAL, 3> out) {
  auto staged = vkk::shared<TOTAL, TILE_N, TILE_M>();
  if (vkk::subgroup::id() != 0)
    return;
  Total value, two;
  value.load(x);
  two.fill(2);
  (value * value - 3 * value).store(out[0]);
  (-value / two + 1).store(out[1]);
  Total(value).apply([](TOTAL element) { return element > 0 ? element : TOTAL(0); }).store(out[2]);
  value.store(vkk::transpose(staged));
  vkk::subgroup::barrier();
  for (int k = vkk::subgroup::lane(); k < TILE_M * TILE_N; k += vkk::subgroup::size())
    out(3, k / TILE_N, k % TILE_N) = staged(k % TILE_N, k / TILE_N);
  Left left;
  left.load(elements(a));
  vkk::multiply_add(left + left, Right(ELEMENT(1)), Total()).store(out[4]);
#ifdef CONVERTED
  vkk::matrix<CONVERTED, TILE_M, TILE_N, matrix_use::accumulator> converted(value);
  Total(converted * 3).store(out[5]);
#endif
}
