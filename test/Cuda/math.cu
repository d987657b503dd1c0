// The math functions against the host's, in long doubles. test/Math has the full check of C's own.
// RUN: vkkcc -O1 %s -o %t && %t

#include "Inputs/evaluate.h"

using Wide = long double;
const Wide pi = acosl(-1);

template <class T> auto between(double low, double high, std::vector<T> special = {}) {
  return make_operands<T>(special, std::uniform_real_distribution<double>(low, high));
}

Wide inverse_erfc(Wide y) {
  if (!(y > 0 && y < 2))
    return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
  Wide low = -30, high = 30;
  for (int step = 0; step < 100; ++step)
    (erfcl((low + high) / 2) > y ? low : high) = (low + high) / 2;
  return low;
}

Wide bessel_i(int order, Wide x) {
  Wide term = order == 0 ? 1 : x / 2, sum = term;
  for (int k = 1; k < 200; ++k)
    sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

template <class T> void test_either_type() {
  constexpr T infinity = std::numeric_limits<T>::infinity(),
              nan = std::numeric_limits<T>::quiet_NaN();
  auto wide = between<T>(-9, 9, {0, 1, -2.5f, T(1e-10)});
  auto positive = between<T>(0, 1e6, {0, -1, infinity, nan, std::numeric_limits<T>::denorm_min()});
  auto unit = between<T>(-1, 1, {0, 1, -1, 2, T(1e-20), T(0.99999)});
  auto tails = between<T>(0, 2, {0, 2, 1, T(1e-30), T(1e-5), nan});
  NEAR(T, wide, 4, 0, sin(a) * std::exp(b), sinl(a) * expl(b));
  NEAR(T, wide, 2, 0, pow(fabs(a), 3) + max(b * b, c), powl(fabsl(a), 3) + fmaxl(b * b, c));
  SAME(int, positive, isnan(a) + 2 * isinf(b), std::isnan(a) + 2 * std::isinf(b));
  NEAR(T, positive, 2, 0, rsqrt(a), 1 / sqrtl(a));
  NEAR(T, wide, 2, 0, rcbrt(a), 1 / cbrtl(a));
  NEAR(T, wide, 2, 1e-2, sinpi(a), sinl(pi * a));
  NEAR(T, wide, 2, 1e-2, cospi(a), cosl(pi * a));
  NEAR(T, unit, 4, 1e-2, erfinv(a), inverse_erfc(1 - Wide(a)));
  NEAR(T, tails, 4, 1e-2, erfcinv(a), inverse_erfc(a));
  NEAR(T, tails, 5, 1e-2, normcdfinv(a / 2), -sqrtl(2) * inverse_erfc(a));
  NEAR(T, wide, 5, 0, erfcx(a), expl(Wide(a) * a) * erfcl(a));
  NEAR(T, wide, 5, 0, normcdf(a), erfcl(-a / sqrtl(2)) / 2);
}

void test_floats() {
  using T = float;
  auto some = between<T>(-3, 3);
  NEAR(T, some, 8, 0, __expf(a), expl(a));
  NEAR(T, some, 8, 1, __logf(a + 4), logl(a + 4));
  NEAR(T, some, 4096, 1, __sinf(a) + __cosf(b), sinl(a) + cosl(b));
  NEAR(T, some, 16, 0, __powf(a + 4, b), powl(a + 4, b));
  NEAR(T, some, 3, 0, __fdividef(a, b), Wide(a) / b);
  NEAR(T, some, 3, 0, rnorm3df(a, b, c), 1 / sqrtl(Wide(a) * a + Wide(b) * b + Wide(c) * c));
  SAME(T, some, __saturatef(a), a < 0 ? 0 : a > 1 ? 1 : a);
  SAME(T, some, __frsqrt_rn(a + 4), 1 / sqrtl(a + 4));
}

void test_bessel() {
  using T = double;
  auto any = between<T>(-60, 60, {0, 1e-12, 25}), positive = between<T>(0.01, 60, {0, 1e-12, 25});
#ifdef __VKKC__ // NVIDIA's have errors of 10^-12, and jn(30, 0) is NaN.
  NEAR(T, any, 32, 1, j0(a), j0l(a));
  NEAR(T, any, 32, 1, j1(a), j1l(a));
  NEAR(T, any, 32, 1, jn(30, a), jnl(30, a));
  NEAR(T, positive, 32, 1, y0(a), y0l(a));
  NEAR(T, positive, 32, 1, y1(a), y1l(a));
  NEAR(T, positive, 64, 1, yn(5, a), ynl(5, a));
#endif
  NEAR(T, any, 16, 0, cyl_bessel_i0(a), bessel_i(0, a));
  NEAR(T, any, 16, 0, cyl_bessel_i1(a), bessel_i(1, a));
}

int main() {
  test_either_type<float>();
  test_either_type<double>();
  test_floats();
  test_bessel();
  CHECK(rsqrtf(4) == 0.5f && normcdf(0.0) == 0.5 && min(3u, -1) == 3);
  return failures;
}
