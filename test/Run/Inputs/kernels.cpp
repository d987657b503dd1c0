// Kernels that double their arguments, so that a value shows how the device read it.
#include <cassert>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <vkk/kernel.h>

using vkk::view;

template <class T> [[vkk::kernel]] void twice(view<T> x) {
  for (T& value : x)
    value = static_cast<T>(value + value);
}
VKK_EXPORT(i8, twice<std::int8_t>);
VKK_EXPORT(i32, twice<int>);
VKK_EXPORT(i64, twice<std::int64_t>);
VKK_EXPORT(u64, twice<std::uint64_t>);
VKK_EXPORT(f16, twice<vkk::half>);
VKK_EXPORT(bf16, twice<vkk::bfloat16>);
VKK_EXPORT(f32, twice<float>);
VKK_EXPORT(f64, twice<double>);
VKK_EXPORT(c64, twice<std::complex<float>>);
VKK_EXPORT(vec2, twice<vkk::vec<int, 2>>);

template <class Layout> [[vkk::kernel]] void add_index(view<float, 2, Layout> m) {
  for (int row = 0; row < m.extent(0); ++row)
    for (int column = 0; column < m.extent(1); ++column)
      m(row, column) += static_cast<float>(10 * row + column);
}
VKK_EXPORT(rows, add_index<vkk::row_major>);
VKK_EXPORT(columns, add_index<vkk::column_major>);
VKK_EXPORT(any_layout, add_index<vkk::strided>);

[[vkk::kernel]] void copy(view<const int, 1, vkk::strided> from, view<int, 1, vkk::strided> to) {
  to[vkk::global_id()] = from[vkk::global_id()];
}

[[vkk::kernel]] void bits(float* values, unsigned* words) { words[1] = words[0] + values[1]; }

[[vkk::kernel]] void invert(bool really, view<bool> flags) {
  for (bool& flag : flags)
    flag = flag != really;
}

struct Point {
  float x, y;
};

struct Particle {
  std::int8_t charge;
  Point position;
  int visits[2];
  int spin : 3;
  unsigned age : 10;
};

[[vkk::kernel]] void advance(Point shift, view<Particle> particles) {
  for (Particle& particle : particles) {
    particle.position.x += shift.x * particle.charge;
    particle.position.y += shift.y * particle.charge;
    particle.visits[1] += particle.visits[0];
    particle.spin = -particle.spin;
    ++particle.age;
  }
}

struct Cell {
  bool flags[2];
  float grid[1][2];
  int größe𠮷;
};

[[vkk::kernel]] void tally(bool extra, view<const bool> more, view<Cell> cells) {
  for (Cell& cell : cells)
    cell.größe𠮷 += cell.flags[0] + cell.flags[1] + more[0] + extra + int(cell.grid[0][1]);
}

[[vkk::kernel]] void say() { std::printf("hello\n"); }

[[vkk::kernel]] void positive(view<int> x) {
  assert(x[vkk::global_id()] > 0);
  x[vkk::global_id()] += 1;
}
