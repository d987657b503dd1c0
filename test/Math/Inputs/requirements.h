// What each function must achieve.
#pragma once

#include "functions.h"

#include <array>

#define NAME(name) #name,
inline constexpr std::array function_names = {ALL_FUNCTIONS(NAME)};
#undef NAME

inline constexpr double correctly_rounded = 0.5;

/// In ULP: OpenCL's full profile, except that division and sqrt must be correctly rounded, and that
/// OpenCL has no bound for lgamma.
constexpr double error_bound(Function function) {
  using enum Function;
  // clang-format off
  switch (function) {
  case cbrt: case log1p:
    return 2;
  case exp: case exp2: case exp10: case expm1: case log: case log2: case log10:
    return 3;
  case sin: case cos: case sincos_sine: case sincos_cosine: case asin: case acos:
  case sinh: case cosh: case asinh: case acosh: case hypot:
    return 4;
  case tan: case atan: case tanh: case atanh:
    return 5;
  case atan2:
    return 6;
  case pow: case erf: case erfc: case tgamma: case lgamma:
    return 16;
  default:
    return correctly_rounded;
  }
  // clang-format on
}

/// These are single instructions, which flush subnormals if the device's arithmetic does.
constexpr bool may_flush(Function function) {
  using enum Function;
  return function == add || function == multiply || function == fma || function == fmin ||
         function == fmax || function == fdim || function == floor || function == ceil;
}

constexpr int argument_count(Function function) {
  using enum Function;
  // clang-format off
  switch (function) {
#define CASE(name) case name:
  BINARY_FUNCTIONS(CASE)
#undef CASE
  case add: case multiply: case divide: case remquo: case remquo_quotient:
  case ldexp: case scalbn: case scalbln: case nexttoward: case copysign:
    return 2;
  case fma:
    return 3;
  default:
    return 1;
  }
  // clang-format on
}
