// Rounding to integers. The rounding mode is always to nearest.
#include "arithmetic.h"
#include "export.h"

namespace vkk::math {
namespace {

template <class T> T nearbyint(T x) { return rint(x); }

template <class T> T round(T x) {
  // Adding a whole half would carry the number just below one half up to 1.
  constexpr T almost_half = from_bits<T>(to_bits(T(0.5)) - 1);
  return with_sign_of(trunc(abs(x) + almost_half), x);
}

template <class T> T modf(T x, T *whole) {
  *whole = with_sign_of(trunc(x), x);
  if (abs(x) < 1)
    return x;
  return with_sign_of(is_infinite(x) ? T(0) : x - *whole, x);
}

/// C leaves the result open when it does not fit; this is what x86-64 gives.
template <class T> long to_long(T whole) {
  return abs(whole) < T(0x1p63) ? long(whole) : -__LONG_MAX__ - 1;
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_UNARY(rint)
VKK_EXPORT_UNARY(nearbyint)
VKK_EXPORT_UNARY(round)

#define VKK_EXPORT_TO_INTEGER(Integer, name, rounding)                                             \
  extern "C" Integer __vkk_##name##f(float x) {                                                    \
    return vkk::math::to_long(vkk::math::rounding(x));                                             \
  }                                                                                                \
  extern "C" Integer __vkk_##name(double x) { return vkk::math::to_long(vkk::math::rounding(x)); }

VKK_EXPORT_TO_INTEGER(long, lrint, rint)
VKK_EXPORT_TO_INTEGER(long long, llrint, rint)
VKK_EXPORT_TO_INTEGER(long, lround, round)
VKK_EXPORT_TO_INTEGER(long long, llround, round)

extern "C" {
float __vkk_modff(float x, float *whole) { return vkk::math::modf(x, whole); }
double __vkk_modf(double x, double *whole) { return vkk::math::modf(x, whole); }
}
