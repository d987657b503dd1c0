// Expressions and reductions give NumPy's results, in host mode and in one invocation.
// ALSO-ON-OPENCL:
// RUN: env PYTHONPATH=%S/../Language/Inputs %python %S/Inputs/expressions.py %s %t %cxx
#include <cmath>
#include <complex>
#include <numeric>
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::kernel]] void broadcast(view<const float, 2> m, view<const float> v, view<float, 2> out) {
  out = where(m > 0 && !(v == 1), m * 0.5 + v, -clamp(m, -2, 2));
  out(slice(), 0) += sum(m, axis<-1>);
  out[0] *= 2;
}

[[vkk::kernel]] void bits(view<const int> a, view<int> out) {
  out = (~a << 2 | (a & 5)) ^ a % 3;
  out >>= 1;
}

[[vkk::kernel]] void functions(view<const float> x, view<float, 2> out) {
  out[0] = sqrt(abs(x)) + pow(x, 2) + atan2(x, 1);
  out[1] = fma(x, x, 1) + ldexp(x, 3) + nearbyint(x) + isless(x, 0.0F) + isnan(x);
  out[2] = map([](float a, int b) { return std::floor(a) * float(b); }, x, 3);
  out[3] = cast<int>(x);
}

[[vkk::kernel]] void parts(view<const float> x, view<float, 2> out, view<int, 2> whole) {
  auto [fraction, exponent] = frexp(x);
  auto [fractional, integral] = modf(x);
  auto [rest, quotient] = remquo(x, 2);
  out[0] = fraction;
  out[1] = fractional;
  out[2] = integral;
  out[3] = rest;
  out[4] = scalbln(x, 3L);
  out[5] = nexttoward(x, 100.0L);
  out[6] = lerp(x, 2, 0.25);
  out[7] = lerp(1, 3, x);
  out[8] = hypot(2 * x, 3 * x, 6 * x);
  whole[0] = exponent;
  whole[1] = quotient;
}

[[vkk::kernel]] void classes(view<const float> x, view<int> out) {
  int expected[] = {FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL, FP_NORMAL};
  out = fpclassify(x) == view(expected);
}

struct [[gnu::packed]] Sample {
  char tag;
  float level;
  short counts[2];
};

[[vkk::kernel]] void packed(view<Sample> samples, view<float> out) {
  auto levels = field(samples, &Sample::level);
  levels *= field(samples, &Sample::tag);
  levels[0] += 0.5F;
  levels[1] = levels[2];
  field(samples, &Sample::counts)[1][1] = 9;
  out = levels * 0.5 + max(levels);
}

struct PartlyPacked {
  int id;
  char tag;
  [[gnu::packed]] float level;
};

[[vkk::kernel]] void partly_packed(view<const PartlyPacked> samples, view<float> out, int heeds) {
  if (heeds)
    out = unaligned_field(samples, &PartlyPacked::level);
  else
    out = field(samples, &PartlyPacked::level);
}

static float second_of_each(const auto& rows) {
  float total = 0;
  for (auto row : rows)
    total += row[1];
  return total;
}

[[vkk::kernel]] void access(view<const float, 2> m, view<float> out) {
  auto e = m * 2 + m[0];
  auto column = e(slice(none, none, -1), -1);
  out[0] = e(1, 2);
  out[1] = second_of_each(e);
  out[2] = std::accumulate(column.begin(), column.end(), 0.0F);
  out[3] = column[0];
  out[4] = transpose(e)(2, 1);
  out[5] = dot(m[0], m[1]);
  auto kept = local<float, 3>(filled(1));
  kept += m[1](slice(3));
  out[6] = prod(kept);
}

[[vkk::kernel]] void extremes(view<const float, 2> m, view<float, 2> values, view<int, 2> places) {
  values[0] = min(m, axis<1>);
  values[1] = max(m, axis<1>);
  values[2] = mean(m, axis<1>);
  places[0] = argmin(m, axis<1>);
  places[1] = argmax(m, axis<1>);
  places[2] = argmax(m);
}

[[vkk::kernel]] void totals(view<const unsigned char> bytes, view<const int> words,
                            view<long> out) {
  out[0] = long(sum(bytes));
  out[1] = sum(words);
  out[2] = prod(words(slice(2)));
  out[3] = sum(words > 0);
  out[4] = any(words < 0);
  out[5] = all(words < 0);
}

[[vkk::kernel]] void rotate(view<std::complex<float>> z, view<const half> by, view<float> length) {
  z = conj(z) * cast<float>(by) + 1;
  length = abs(z) + real(sum(z));
}

[[vkk::kernel]] void shift(view<int> a, int to, int from) {
  a(slice(to, to + 3)) = a(slice(from, from + 3)) + 10;
}

// This would take hours if a row's reductions were computed again for each element.
[[vkk::kernel]] void shares(view<const float, 2> m, view<float, 2> out) {
  auto above = m - min(m, axis<1>, keepdims);
  out = above / sum(above, axis<1>)(slice(), newaxis);
}

[[vkk::kernel]] void centre(view<float, 2> m) { m -= max(m, axis<1>, keepdims); }
