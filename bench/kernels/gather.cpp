// The blur and the bilateral filter are in examples/.
#include <vkk/kernel.h>

using vkk::view;

/// A workgroup is as wide as its tile. The matrix's sides are multiples of that.
[[vkk::kernel]] void transpose_tiles(view<const float, 2> from, view<float, 2> to) {
  constexpr int side = 32;
  auto tile = vkk::shared<float, side, side + 1>();
  int x = vkk::local_id(0), left = vkk::group_id(0) * side, top = vkk::group_id(1) * side;
  for (int first = 0; first < side; first += vkk::local_size(1)) {
    int y = first + vkk::local_id(1);
    tile(y, x) = from(top + y, left + x);
  }
  vkk::barrier();
  for (int first = 0; first < side; first += vkk::local_size(1)) {
    int y = first + vkk::local_id(1);
    to(left + y, top + x) = tile(x, y);
  }
}

/// On a cube, whose faces stay as they are.
[[vkk::kernel]] void stencil(float own, float other, view<const float, 3> grid,
                             view<float, 3> next) {
  int x = vkk::global_id(0), y = vkk::global_id(1), z = vkk::global_id(2);
  int last = grid.extent(0) - 1;
  float value = grid(z, y, x);
  if (x > 0 && x < last && y > 0 && y < last && z > 0 && z < last)
    value = own * value + other * (grid(z, y, x - 1) + grid(z, y, x + 1) + grid(z, y - 1, x) +
                                   grid(z, y + 1, x) + grid(z - 1, y, x) + grid(z + 1, y, x));
  next(z, y, x) = value;
}

/// y = A x, for A in compressed rows. Four neighbouring lanes share a row.
[[vkk::kernel]] void sparse_product(view<const int> starts, view<const int> columns,
                                    view<const float> weights, view<const float> x, view<float> y) {
  constexpr int lanes = 4;
  int row = vkk::global_id() / lanes, lane = vkk::global_id() % lanes;
  float total = 0;
  for (int entry = starts[row] + lane, end = starts[row + 1]; entry < end; entry += lanes)
    total += weights[entry] * x[columns[entry]];
  total += vkk::subgroup::shuffle_xor(total, 1);
  total += vkk::subgroup::shuffle_xor(total, 2);
  if (lane == 0)
    y[row] = total;
}
