// What array kernels allow around their statements, and what they do with shared buffers.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t -Wall -Werror
// RUN: %python %S/Inputs/kernels.py %t
#include <complex>
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::array_kernel]] void shift(view<int> a, int by) { a(slice(by, none)) = a(slice(-by)) + 1; }

[[vkk::array_kernel]] void chain(view<const int> a, view<int> b, view<int> c) {
  b = a + 1;
  c = b * 2 + a;
}

[[vkk::array_kernel]] void normalize(view<float> a, view<float> out) {
  float first = a[0];
  float total = sum(a);
  a = a * (total > 0 ? first : -first);
  out[0] = total;
  out[1] = a[argmax(a)];
  out[2] = sum(a);
}

static void smooth(view<const int> from, view<int> to) {
  to(slice(1, -1)) = from(slice(2, none)) + from(slice(-2));
}

[[vkk::array_kernel]] void iterate(view<int> a, view<int> b) {
  for (int round = 0; round < 3; ++round) {
    smooth(a, b);
    swap(a, b);
  }
}

[[vkk::array_kernel]] void gather(view<const int> table, view<const int> at, view<int> out) {
  out = map([&](int index) { return table[index % table.size()]; }, at);
}

[[vkk::array_kernel]] void centre(view<const int, 2> m, view<int> top, view<int, 2> out) {
  auto highest = max(m, axis<0>);
  top = highest;
  out = m - highest;
}

[[vkk::array_kernel]] void extremes(view<const float, 2> m, view<float> low, view<int> place) {
  low = min(m, axis<1>);
  place = argmax(m, axis<1>);
}

[[vkk::array_kernel]] void totals(view<const signed char, 2> bytes, view<long> out) {
  out(slice(1, none)) = sum(bytes, axis<0>);
  out[0] = sum(bytes);
}

struct Particle {
  float mass;
  short kind;
};

[[vkk::array_kernel]] void mixed(view<Particle> p, view<std::complex<float>> z, view<half> h) {
  static constexpr float weights[] = {1, 2, 3};
  field(p, &Particle::mass) *= view(weights);
  z = z * field(p, &Particle::mass) + sum(z);
  h = h + field(p, &Particle::kind);
}

struct [[gnu::packed]] Sample {
  char tag;
  float level;
};

[[vkk::array_kernel]] void packed(view<Sample> samples, view<int> exponents) {
  auto levels = field(samples, &Sample::level);
  auto [fraction, exponent] = frexp(levels);
  exponents = exponent;
  levels = fraction * field(samples, &Sample::tag);
}

[[vkk::array_kernel]] void shares(view<const float, 2> m, view<float, 2> out, view<float> total) {
  out = m / sum(m, axis<1>, keepdims);
  total[0] = sum(m);
}

[[vkk::array_kernel]] void banded(view<const int, 2> m, view<int, 2> steps, view<int, 2> turned) {
  steps = m(slice(1, none), slice(1, none)) - m(slice(-1), slice(-1));
  turned = transpose(m);
}

[[vkk::array_kernel]] void inner(view<const int, 2> m, view<int, 2> out, int margin) {
  slice kept(margin, -margin);
  out(slice(1, none), kept) = m(slice(1, none), kept) - m(slice(-1), kept);
}

[[vkk::array_kernel]] void margins(view<const int, 2> m, view<int> down, view<int> across) {
  down += max(m, axis<0>);
  across = min(m, axis<1>) - 1;
}

[[vkk::array_kernel]] void checked(view<int> a, int rows) {
  reshape(a, rows, -1)[0] = 7;
  assert(sum(a) < 100);
}
