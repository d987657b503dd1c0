#include <vkk/kernel.h>

#include <cassert>
#include <cstdio>

using vkk::global_id;
using vkk::view;

[[vkk::kernel]] void saxpy(float a, view<const float> x, view<float> y) {
  int i = global_id();
  y[i] += a * x[i];
}

[[vkk::kernel]] void twice(const int* from, int* to) { to[global_id()] = 2 * from[global_id()]; }

[[vkk::kernel]] void both(view<int> first, view<int> second) {
  first[global_id()] += 1;
  second[global_id()] += 10;
}

[[vkk::kernel]] void layouts(view<const int, 2> rows, view<const int, 2, vkk::column_major> columns,
                             view<int, 2, vkk::strided> any) {
  int i = global_id(0), j = global_id(1);
  any(i, j) = 100 * rows(i, j) + columns(i, j);
}

[[vkk::kernel]] void count_up(view<int, 2, vkk::column_major> out) {
  out(global_id(0), global_id(1)) += 10 * global_id(0) + global_id(1);
}

[[vkk::kernel]] void sizes(view<int> out) {
  out[global_id()] = 100 * vkk::local_size() + vkk::global_size();
}

[[vkk::array_kernel]] void negate(view<const float> x, view<float> y) { y = -x; }

struct Particle {
  char tag;
  float mass;
  vkk::vec<float, 3> position;
};

[[vkk::kernel]] void push(Particle by, view<Particle> particles) {
  Particle& each = particles[global_id()];
  each.tag = static_cast<char>(each.tag + by.tag);
  each.position += by.position * (by.mass / each.mass);
}

[[vkk::kernel]] void rotate(vkk::vec<float, 3> scale, view<vkk::vec<float, 3>> points) {
  vkk::vec<float, 3> old = points[global_id()];
  points[global_id()] = vkk::vec<float, 3>(old.y, old.z, old.x) * scale;
}

struct Packed {
  unsigned low : 3;
  int high : 9;
  union {
    float real;
    unsigned bits;
  };
};

[[vkk::kernel]] void unpack(view<Packed> packed) {
  Packed& each = packed[global_id()];
  each.high = -each.high - each.low;
  each.bits ^= 1U << 31;
}

[[vkk::kernel]] void narrow(vkk::half step, bool doubles, view<vkk::bfloat16> values) {
  values[global_id()] = static_cast<float>(values[global_id()]) * (doubles ? 2.0F : 1.0F) + step;
}

[[vkk::kernel]] void say(int number) { std::printf("caf\xc3\xa9 %d\n", number + global_id()); }

[[vkk::kernel]] void insist(int number) { assert(number != global_id()); }

/// Takes about a nanosecond for each round, or longer.
[[vkk::kernel]] void spin(int rounds, view<unsigned> state) {
  unsigned value = state[0];
  for (int i = 0; i < rounds; ++i)
    value = (value ^ value >> 7) * 747796405U + 1;
  state[0] = value;
}

[[vkk::kernel]] void add_often(vkk::spec<int> rounds, view<float> y) {
  for (int i = 0; i < rounds; ++i)
    y[global_id()] = vkk::sqrt(y[global_id()] + 2);
}
