// The source of the bundles beside it. They stand for those that users have, and are never rebuilt.
#include <cassert>
#include <cstdio>
#include <vkk/kernel.h>

[[vkk::kernel]] void saxpy(float a, vkk::view<const float> x, vkk::view<float> y) {
  int i = vkk::global_id();
  y[i] += a * x[i];
}

struct Offsets {
  int values[32];
};

struct Squares {
  int values[1024];
};

constexpr Squares squares = [] {
  Squares table{};
  for (int i = 0; i < 1024; ++i)
    table.values[i] = i * i;
  return table;
}();

// Uses every region of the service buffer.
[[vkk::kernel]] void look_up(vkk::spec<int> scale, Offsets offsets,
                             vkk::view<int, 1, vkk::strided> x) {
  int& value = x[vkk::global_id()];
  assert(value >= 0);
  value = scale * squares.values[value] + offsets.values[31];
  if (vkk::global_id() == 0)
    std::printf("%s is %d\n", "first", value);
}
