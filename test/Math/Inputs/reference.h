// The true results, from MPFR, or from the host's C library for functions that only move bits.
#pragma once

#include "functions.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>
#include <mpfr.h>

class Real {
public:
  static constexpr int digits = 64;
  static_assert(std::numeric_limits<long double>::digits >= digits);

  explicit Real(double value = 0) {
    mpfr_init2(value_, digits);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  Real(const Real&) = delete;
  Real& operator=(const Real&) = delete;
  ~Real() { mpfr_clear(value_); }
  mpfr_ptr get() { return value_; }

private:
  mpfr_t value_;
};

/// Rounds toward zero, and returns whether that changed the result.
inline bool compute(Function function, mpfr_ptr result, mpfr_ptr x, mpfr_ptr y, mpfr_ptr z) {
  constexpr mpfr_rnd_t mode = MPFR_RNDZ;
  int sign = 0;
  switch (function) {
#define UNARY(name, implementation)                                                                \
  case Function::name: return mpfr_##implementation(result, x, mode) != 0;
#define BINARY(name, implementation)                                                               \
  case Function::name: return mpfr_##implementation(result, x, y, mode) != 0;
    // clang-format off
  UNARY(sqrt, sqrt) UNARY(cbrt, cbrt)
  UNARY(exp, exp) UNARY(exp2, exp2) UNARY(exp10, exp10) UNARY(expm1, expm1)
  UNARY(log, log) UNARY(log2, log2) UNARY(log10, log10) UNARY(log1p, log1p)
  UNARY(sin, sin) UNARY(cos, cos) UNARY(tan, tan) UNARY(sincos_sine, sin) UNARY(sincos_cosine, cos)
  UNARY(asin, asin) UNARY(acos, acos) UNARY(atan, atan)
  UNARY(sinh, sinh) UNARY(cosh, cosh) UNARY(tanh, tanh)
  UNARY(asinh, asinh) UNARY(acosh, acosh) UNARY(atanh, atanh)
  UNARY(erf, erf) UNARY(erfc, erfc) UNARY(tgamma, gamma)
  BINARY(add, add) BINARY(multiply, mul) BINARY(divide, div) BINARY(fdim, dim)
  BINARY(pow, pow) BINARY(hypot, hypot) BINARY(atan2, atan2)
  BINARY(fmod, fmod) BINARY(remainder, remainder) BINARY(remquo, remainder)
  BINARY(fmin, min) BINARY(fmax, max)
    // clang-format on
#undef UNARY
#undef BINARY
                                      case Function::fma:
    return mpfr_fma(result, x, y, z, mode) != 0;
  case Function::lgamma: return mpfr_lgamma(result, &sign, x, mode) != 0;
  case Function::remquo_quotient: {
    long quotient = 0;
    mpfr_remquo(result, &quotient, x, y, mode);
    return mpfr_set_si(result, mpfr_nan_p(result) ? 0 : quotient % 8, mode) != 0;
  }
  default: mpfr_set_nan(result); return false;
  }
}

/// Rounded to odd, so that rounding it again to T gives the correctly rounded result.
inline long double mpfr_reference(Function function, double x, double y, double z) {
  Real result;
  bool inexact = compute(function, result.get(), Real(x).get(), Real(y).get(), Real(z).get());
  if (inexact && mpfr_min_prec(result.get()) < Real::digits)
    (mpfr_signbit(result.get()) ? mpfr_nextbelow : mpfr_nextabove)(result.get());
  return mpfr_get_ld(result.get(), MPFR_RNDN);
}

template <class T> long double reference(Function function, T x, T y, T z) {
  int exponent = 0;
  T whole = 0;
  switch (function) {
  case Function::round: return std::round(x);
  case Function::rint:
  case Function::nearbyint: return std::rint(x);
  case Function::lround:
  case Function::llround: return std::llround(x);
  case Function::lrint:
  case Function::llrint: return std::llrint(x);
  case Function::floor: return std::floor(x);
  case Function::ceil: return std::ceil(x);
  case Function::trunc:
  case Function::modf_whole: return std::trunc(x);
  case Function::modf: return std::modf(x, &whole);
  case Function::fabs: return std::fabs(x);
  case Function::copysign: return std::copysign(x, y);
  case Function::nextafter:
  case Function::nexttoward: return std::nextafter(x, y);
  case Function::logb: return std::logb(x);
  case Function::ilogb: return T(x == 0 || std::isnan(x) ? INT_MIN : std::ilogb(x));
  case Function::frexp: return std::frexp(x, &exponent);
  case Function::frexp_exponent: return std::isfinite(x) && x != 0 ? std::ilogb(x) + 1 : 0;
  case Function::ldexp:
  case Function::scalbn:
  case Function::scalbln:
    return std::ldexp(static_cast<long double>(x), int(std::clamp<T>(y, -5000, 5000)));
  case Function::nan: return std::numeric_limits<long double>::quiet_NaN();
  case Function::classify: return classify(x);
  default: return mpfr_reference(function, x, y, z);
  }
}
