// The kernels that the runtime's tests launch, on every back end.
#include <cassert>
#include <cstdio>
#include <vkk/kernel.h>

using vkk::view;

[[vkk::kernel]] void saxpy(float a, view<const float> x, view<float> y) {
  int i = vkk::global_id();
  y[i] += a * x[i];
}

// The order of its launches shows in the result.
[[vkk::kernel]] void step(unsigned digit, view<unsigned> y) {
  int i = vkk::global_id();
  y[i] = 3 * y[i] + digit;
}

[[vkk::kernel]] void copy(view<const int, 2, vkk::strided> from, view<int, 2, vkk::strided> to) {
  int column = vkk::global_id(0), row = vkk::global_id(1);
  to(row, column) = from(row, column);
}

[[vkk::kernel]] void label(view<int, 2, vkk::column_major> out) {
  int row = vkk::global_id(0), column = vkk::global_id(1);
  out(row, column) = 10 * row + column;
}

[[vkk::kernel]] void negate(const int* __restrict from, int* __restrict to) {
  to[vkk::global_id()] = -from[vkk::global_id()];
}

[[vkk::kernel]] void times(vkk::spec<int> factor, view<int> y) { y[vkk::global_id()] *= factor; }

[[vkk::kernel]] void reverse(vkk::shared_view<int> tile, view<int> y) {
  tile[vkk::local_id()] = y[vkk::global_id()];
  vkk::barrier();
  y[vkk::global_id()] = tile[vkk::local_size() - 1 - vkk::local_id()];
}

struct Weights {
  int values[40];
};

// Too large for the push constants.
[[vkk::kernel]] void add_weights(Weights weights, view<int> y) {
  y[vkk::global_id()] += weights.values[vkk::global_id()];
}

[[vkk::kernel]] void halve(view<int> y) {
  int i = vkk::global_id();
  assert(y[i] % 2 == 0);
  y[i] /= 2;
}

[[vkk::kernel]] void say(int number) { std::printf("%d from %d\n", number, vkk::global_id()); }

[[vkk::kernel]] void third(view<double> y) { y[vkk::global_id()] /= 3; }

[[vkk::kernel]] void sum_four(const int* a, const int* b, const int* c, const int* d, int* out) {
  *out = *a + *b + *c + *d;
}

// Takes time in proportion to `rounds`.
[[vkk::kernel]] void churn(vkk::spec<int> rounds, view<unsigned> y) {
  unsigned value = y[vkk::global_id()];
  for (int i = 0; i < rounds; ++i)
    value = (value ^ value >> 7) * 2654435761U + 1;
  y[vkk::global_id()] = value;
}
