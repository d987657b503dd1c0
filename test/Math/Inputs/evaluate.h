// Makes one call. The includer supplies namespace `library`: <cmath> in a kernel, or the device
// library's own symbols on the host.
#pragma once

#include "functions.h"

#include <cmath>

inline float make_nan(float /*type*/) { return library::nanf(""); }
inline double make_nan(double /*type*/) { return library::nan(""); }

template <class T> T evaluate(Function function, T x, T y, T z) {
  T first = 0, second = 0;
  int integer = 0;
  switch (function) {
#define UNARY(name)                                                                                \
  case Function::name: return T(library::name(x));
#define BINARY(name)                                                                               \
  case Function::name: return library::name(x, y);
    UNARY_FUNCTIONS(UNARY)
    INTEGER_FUNCTIONS(UNARY)
    BINARY_FUNCTIONS(BINARY)
    UNARY(exp10)
    UNARY(ilogb)
#undef UNARY
#undef BINARY
  case Function::add: return x + y;
  case Function::multiply: return x * y;
  case Function::divide: return library::divide(x, y);
  case Function::fma: return library::fma(x, y, z);
  case Function::sincos_sine:
  case Function::sincos_cosine:
    library::sincos(x, &first, &second);
    return function == Function::sincos_sine ? first : second;
  case Function::remquo:
  case Function::remquo_quotient:
    first = library::remquo(x, y, &integer);
    return function == Function::remquo ? first : T(integer % 8);
  case Function::frexp:
  case Function::frexp_exponent:
    first = library::frexp(x, &integer);
    return function == Function::frexp ? first : T(integer);
  case Function::modf:
  case Function::modf_whole:
    first = library::modf(x, &second);
    return function == Function::modf ? first : second;
  case Function::ldexp: return library::ldexp(x, int(y));
  case Function::scalbn: return library::scalbn(x, int(y));
  case Function::scalbln: return library::scalbln(x, long(y));
  case Function::nexttoward: return library::nexttoward(x, y);
  case Function::nan: return make_nan(x);
  case Function::floor: return std::floor(x);
  case Function::ceil: return std::ceil(x);
  case Function::trunc: return std::trunc(x);
  case Function::fabs: return std::fabs(x);
  case Function::copysign: return std::copysign(x, y);
  case Function::classify: return T(classify(x));
  }
  return 0;
}
