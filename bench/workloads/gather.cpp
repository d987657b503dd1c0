// Workloads in which an output comes from other places in the input.
#include "workloads/workloads.h"

#include <algorithm>

namespace bench {

void transpose(Bench& bench) {
  constexpr int tile = 32;
  int side = bench.size(16384, 256);
  Random value = bench.random();
  Buffer from = bench.input({side, side}, value), to = bench.empty({side, side});
  auto passes = [&](const vkk::Size3& workgroup) {
    vkk::Size3 range{side, side / tile * workgroup.numbers[1]};
    return Passes{{"transpose_tiles", range, {from, to, Extent{side}}}};
  };
  bench.run({.name = "transpose",
             .size = std::to_string(side) + "^2",
             .work = 8e-9 * side * side,
             .twins = Twins{"gather", {{tile, 8}, {tile, 2}, {tile, 4}, {tile, 16}}, passes},
             .library = LibraryCall{"cuBLAS", "cublas_transpose", {from, to, Extent{side}}},
             .outputs = {expect(to, [=](int i) { return value(i % side * side + i / side); }, 0)}});
}

void stencil(Bench& bench) {
  constexpr float own = 0.4f, other = 0.1f;
  int side = bench.size(512, 48);
  Random value = bench.random();
  auto expected = [=](int i) {
    double total = own * value(i);
    for (int step : {1, side, side * side}) {
      if (int place = i / step % side; place == 0 || place == side - 1)
        return double{value(i)};
      total += other * (double{value(i - step)} + value(i + step));
    }
    return total;
  };
  Buffer grid = bench.input({side, side, side}, value), next = bench.empty({side, side, side});
  Pass pass{"stencil", {side, side, side}, {own, other, grid, next, Extent{side}}};
  bench.run({.name = "stencil",
             .size = std::to_string(side) + "^3, 7 points",
             .work = 8e-9 * side * side * side,
             .twins = Twins{"gather", any_plane(), [&](auto) { return Passes{pass}; }},
             .outputs = {expect(next, expected, 1e-6)}});
}

/// Rows have 1 to 31 entries, at random places in a band of 4096 columns. pytorch.py has the same.
void sparse_product(Bench& bench) {
  constexpr int lanes = 4, mean = 16, band = 4096;
  int rows = bench.size(1 << 22, 1 << 13), entries = rows * mean;
  Random weight = bench.random(), x = bench.random();
  auto start = [=, random = bench.random()](int row) {
    return row * mean + (row % rows == 0 ? 0 : static_cast<int>(random.bits(row) % mean));
  };
  auto column = [=, random = bench.random()](int entry) {
    return (entry / mean + static_cast<int>(random.bits(entry) % band)) % rows;
  };
  auto expected = [=](int row) {
    double total = 0;
    for (int entry = start(row); entry < start(row + 1); ++entry)
      total += double{weight(entry)} * x(column(entry));
    return total;
  };
  Buffer y = bench.empty(rows);
  Pass pass{"sparse_product",
            rows * lanes,
            {bench.input<int>(rows + 1, start), bench.input<int>(entries, column),
             bench.input(entries, weight), bench.input(rows, x), y}};
  bench.run({.name = "spmv",
             .size = power_of_two(rows) + " rows, " + power_of_two(entries) + " entries",
             .work = 8e-9 * entries + 12e-9 * rows,
             .twins = Twins{"gather", fixed_line(), [&](auto) { return Passes{pass}; }},
             .outputs = {expect(y, expected, 1e-5)}});
}

void blur(Bench& bench) {
  constexpr int taps = 9;
  int side = bench.size(8192, 250);
  Random pixel = bench.random(), weight = bench.random();
  auto blur_along = [&](int step, auto source) {
    return tabulate<float>(side * side, [&](int i) {
      int place = i / step % side;
      double total = 0;
      for (int k = 0; k < taps; ++k) {
        int shift = std::clamp(place + k - taps / 2, 0, side - 1) - place;
        total += double{weight(k)} * source(i + shift * step);
      }
      return total;
    });
  };
  std::vector<float> rows_done = blur_along(1, pixel);
  std::vector<float> expected = blur_along(side, [&](int i) { return rows_done[i]; });

  Buffer image = bench.input({side, side}, pixel), weights = bench.input(taps, weight);
  Buffer halfway = bench.empty({side, side}), blurred = bench.empty({side, side});
  Extent length{side}, count{taps};
  Passes passes{{"blur_rows", {side, side}, {image, weights, halfway, length, length, count}},
                {"blur_columns", {side, side}, {halfway, weights, blurred, length, length, count}}};
  bench.run({.name = "blur",
             .size = std::to_string(side) + "^2, 9 taps, both ways",
             .work = 16e-9 * side * side,
             .twins = Twins{"blur", any_plane(), [&](auto) { return passes; }},
             .outputs = {expect(blurred, [&](std::size_t i) { return expected[i]; }, 2e-5)}});
}

void bilateral(Bench& bench) {
  constexpr int width = 5;
  constexpr float space_sigma = 1.5f, value_sigma = 0.5f;
  int side = bench.size(320, 20);
  Random voxel = bench.random();
  auto expected = [&](std::size_t i) {
    double total = 0, weights = 0;
    for (int neighbour = 0; neighbour < width * width * width; ++neighbour) {
      int at = 0, distance = 0;
      for (int step = 1, rest = neighbour; step <= side * side; step *= side, rest /= width) {
        int shift = rest % width - width / 2;
        at += step * std::clamp(static_cast<int>(i) / step % side + shift, 0, side - 1);
        distance += shift * shift;
      }
      double contrast = (voxel(at) - voxel(i)) / value_sigma;
      double weight = std::exp(-(distance / (space_sigma * space_sigma) + contrast * contrast) / 2);
      total += weight * voxel(at);
      weights += weight;
    }
    return total / weights;
  };
  Buffer volume = bench.input({side, side, side}, voxel);
  Buffer smoothed = bench.empty({side, side, side});
  Pass pass{"bilateral",
            {side, side, side},
            {Spec{width}, space_sigma, value_sigma, volume.transposed(), smoothed.transposed(),
             Extent{side}, Extent{side}, Extent{side}}};
  Output output = expect_sample(smoothed, bench.size(61, 1), expected, 1e-5);
  // Every compiler unrolls the 125 taps, which takes long, so fewer sizes are tried.
  std::vector<vkk::Size3> workgroups{{}, {32, 4}, {32, 8}, {64, 1}, {64, 8}};
  for (Math math : {Math::accurate, Math::fast})
    bench.run({.name = with_mode("bilateral", math),
               .size = std::to_string(side) + "^3, 5^3 taps",
               .work = 125e-9 * side * side * side,
               .unit = "Gtap/s",
               .math = math,
               .twins = Twins{"imaging", workgroups, [&](auto) { return Passes{pass}; }},
               .outputs = {output}});
}

} // namespace bench
