// sinh, cosh, tanh and their inverses.
#include "exponential.h"
#include "export.h"
#include "logarithm.h"

namespace vkk::math {
namespace {

/// (e^a + sign * e^-a) / 2, for a >= 0.
template <class T> T half_exp_sum(T a, T sign) {
  auto parts = exp_parts(min(a, by_type<T>(90, 711)));
  int k = parts.power.integer;
  T sum = mad(quotient(sign, parts.fraction), power_of_two<T>(-2 * min(k, 30)), parts.fraction);
  return 8 * scale_normal(sum, k - 4); // Only the product may overflow.
}

template <class T> T sinh(T x) {
  T a = abs(x);
  if (!(a >= negligible_square<T>))
    return x;
  if (a < 1)
    return mad(x * (x * x), sinh_tail(x * x), x);
  return flip_sign(half_exp_sum(a, T(-1)), sign_of(x));
}

template <class T> T cosh(T x) { return is_nan(x) ? x : half_exp_sum(abs(x), T(1)); }

/// e^(2a). The device's exp2 will do for a float, since tanh damps its error.
float exp_twice(float a) { return device::exp2(a * (2 * log2_e_high<float>)); }
double exp_twice(double a) { return assemble_normal(exp_parts(2 * a)); }

template <class T> T tanh(T x) {
  T a = abs(x);
  if (a >= by_type<T>(1.1f, 0.625))
    return flip_sign(mad(reciprocal(exp_twice(min(a, T(20))) + 1), T(-2), T(1)), sign_of(x));
  T series = mad(x * (x * x), tanh_tail(x * x), x);
  return a >= negligible_square<T> ? series : x;
}

/// Above this asinh(x) and acosh(x) are log(2x), and below it x^2 is in range.
template <class T> constexpr T asymptotic = T(0x1p60);

template <class T> T asinh(T x) {
  T a = abs(x);
  if (!in_range(a, negligible_square<T>, infinity<T>))
    return x;
  bool is_huge = a > asymptotic<T>;
  // a + sqrt(a^2 + 1) - 1, without the cancellation.
  T excess = is_huge ? a : mad(a * a, reciprocal(1 + root(mad(a, a, T(1)))), a);
  return flip_sign(log1p_finite(excess, int(is_huge)), sign_of(x));
}

template <class T> T acosh(T x) {
  if (!(x > 1) || x == infinity<T>)
    return x == 1 ? T(0) : x > 1 ? x : nan<T>;
  bool is_huge = x > asymptotic<T>;
  T t = x - 1;
  return log1p_finite(is_huge ? x : t + root(mad(t, t, 2 * t)), int(is_huge));
}

template <class T> T atanh(T x) {
  T a = abs(x);
  if (!(a >= negligible_square<T>))
    return x;
  if (a >= 1)
    return a == 1 ? with_sign_of(infinity<T>, x) : nan<T>;
  // 2a / (1 - a), with its leading term exact.
  T excess = 2 * mad(a * a, quotient(T(1), 1 - a), a);
  return flip_sign(T(0.5) * log1p_finite(excess), sign_of(x));
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_UNARY(sinh)
VKK_EXPORT_UNARY(cosh)
VKK_EXPORT_UNARY(tanh)
VKK_EXPORT_UNARY(asinh)
VKK_EXPORT_UNARY(acosh)
VKK_EXPORT_UNARY(atanh)
