// The math, common, relational and geometric functions. The tolerances leave room for both sides.
// RUN: %{compare} %s %t

#include "Inputs/record.cl"

TEST(floats) {
  float4 a = REAL(float, 4, 0), b = REAL(float, 4, 1), c = REAL(float, 4, 2), whole;
  float4 positive = fabs(a) + 0.25f, unit = a / 4.5f;
  int4 n = BITS(int4, 3) % 6, exponent;
  const float e = 4e-6f;
  NEAR_LANES(e, acos(unit) + acosh(positive + 1) + acospi(unit));
  NEAR_LANES(e, asin(unit) + asinh(a) + asinpi(unit));
  NEAR_LANES(e, atan(a) + atan2(a, b) + atanh(unit) + atanpi(a) + atan2pi(a, b));
  NEAR_LANES(e, cbrt(a) + sqrt(positive) + rsqrt(positive) + hypot(a, b));
  NEAR_LANES(e, ceil(a) + floor(b) + rint(c) + round(a) + trunc(b));
  NEAR_LANES(e, copysign(a, b) + fdim(a, b) + fmax(a, 1.0f) + fmin(a, b));
  NEAR_LANES(e, cos(a) + cosh(a) + cospi(a));
  NEAR_LANES(e, sin(a) + sinpi(a) + tanh(a) + tanpi(unit / 4));
  NEAR_LANES(e, sincos(a, &whole)), NEAR_LANES(e, whole);
  NEAR_LANES(e, erf(a) + erfc(b) + lgamma(positive) + tgamma(positive));
  NEAR_LANES(e, exp(a) + exp2(a) + exp10(a) + expm1(a));
  NEAR_LANES(e,
             log(positive) + log2(positive) + log10(positive) + log1p(positive) + logb(positive));
  NEAR_LANES(e, fma(a, b, c));
  NEAR_LANES(e, mad(a, b, c));
  NEAR_LANES(e, fmod(a, positive) + remainder(b, positive));
  NEAR_LANES(e, maxmag(a, b) - 2 * minmag(a, b));
  NEAR_LANES(e, pow(positive, b) + powr(positive, c));
  NEAR_LANES(e, pown(positive * sign(b + 5), n));
  NEAR_LANES(e, rootn(b, 2 * n + 1) * (fabs(b) > 0.01f ? 1.0f : NAN));
  NEAR_LANES(e, ldexp(a, n) + ldexp(b, 3));
  NEAR_LANES(e, clamp(a, -1.0f, 2.0f) + mix(a, b, 0.25f) + step(0.5f, a) + sign(a));
  NEAR_LANES(e, smoothstep(-2.0f, 3.0f, a) + radians(degrees(a)));
  NEAR_LANES(e, cross(a, b));
  NEAR_LANES(e, normalize(a));
  NEAR_LANES(e, shuffle2(a, b, as_uint4(n)));
  NEAR_LANES(e, fract(a, &whole)), NEAR_LANES(e, whole);
  NEAR_LANES(e, modf(a, &whole)), NEAR_LANES(e, whole);
  NEAR_LANES(e, frexp(a, &exponent)), EXACT_LANES(exponent);
  NEAR_LANES(1e-3f, native_sin(a) + native_exp(unit) + half_log(positive) + native_recip(positive));
  NEAR(e, dot(a.xyz, b.xyz));
  NEAR(e, length(a * 1e30f) + distance(a.xy, b.xy));
  NEAR(1e-3f, fast_length(a));
  EXACT_LANES(ilogb(positive));
  EXACT_LANES(as_int4(nextafter(positive, b)));
  EXACT_LANES(isless(a, b) + 2 * isnan(a / b) + 4 * isinf(1 / a) + 8 * signbit(a) + isnormal(a));
  EXACT(isgreaterequal(a.x, b.x) + 2 * isunordered(a.x, NAN) + 4 * isfinite(a.x));
  EXACT_LANES(convert_int4_rte(a * 1000) + convert_int4_rtn(b) + convert_int4(c));
  EXACT_LANES(convert_uchar4_sat_rtp(a * 100));
}

TEST(doubles) {
  double2 a = REAL(double, 2, 0), b = REAL(double, 2, 1);
  const float e = 1e-14f;
  NEAR_LANES(e, sinpi(a) + exp(b) + rsqrt(fabs(a) + 1));
  NEAR_LANES(e, normalize(a * 1e200) + rootn(a, 3));
  EXACT_LANES(isequal(a, b));
  EXACT_LANES(as_int2(convert_float2_rtn(a / 3)));
  EXACT_LANES(convert_long2_sat(a * 0x1p62));
}
