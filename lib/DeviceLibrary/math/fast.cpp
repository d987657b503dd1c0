// What --fast-math calls: the device's instructions, with their accuracy and their special cases.
#include "arithmetic.h"

using namespace vkk::math;

namespace {

constexpr float log2_e = 1.44269504f;
constexpr float log2_10 = 3.32192809f;

float fast_exp(float x) { return device::exp2(x * log2_e); }

} // namespace

extern "C" {
float __vkk_fast_expf(float x) { return fast_exp(x); }
float __vkk_fast_exp2f(float x) { return device::exp2(x); }
float __vkk_fast_exp10f(float x) { return device::exp2(x * log2_10); }
float __vkk_fast_logf(float x) { return device::log2(x) * (1 / log2_e); }
float __vkk_fast_log2f(float x) { return device::log2(x); }
float __vkk_fast_log10f(float x) { return device::log2(x) * (1 / log2_10); }

float __vkk_fast_sinf(float x) { return __builtin_sinf(x); }
float __vkk_fast_cosf(float x) { return __builtin_cosf(x); }
float __vkk_fast_tanf(float x) { return __builtin_sinf(x) / __builtin_cosf(x); }
void __vkk_fast_sincosf(float x, float *sine, float *cosine) {
  *sine = __builtin_sinf(x);
  *cosine = __builtin_cosf(x);
}

/// Negative bases still work, since pow(x, 2) is common; the tests fold away for a constant y.
float __vkk_fast_powf(float x, float y) {
  float magnitude = y == 0 ? 1 : device::exp2(y * device::log2(abs(x)));
  return trunc(y * 0.5f) != y * 0.5f ? flip_sign(magnitude, sign_of(x)) : magnitude;
}

float __vkk_fast_tanhf(float x) {
  // The limit keeps the divisor in the reciprocal's range.
  float growth = device::exp2(__builtin_fminf(x * (2 * log2_e), 64));
  return mad(-2.0f, device::reciprocal(growth + 1), 1.0f);
}

float __vkk_fast_sqrtf(float x) { return __builtin_sqrtf(x); }
double __vkk_fast_sqrt(double x) { return __builtin_sqrt(x); }
float __vkk_fast_fmaf(float a, float b, float c) { return mad(a, b, c); }
double __vkk_fast_fma(double a, double b, double c) { return mad(a, b, c); }
}
