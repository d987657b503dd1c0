// Trigonometry in half turns, for CUDA and for OpenCL C.
#pragma once

#include <vkkcc/rounding.h>

namespace vkkcc {

VKKCC_SHARED float sine(float x) { return __builtin_sinf(x); }
VKKCC_SHARED double sine(double x) { return __builtin_sin(x); }
VKKCC_SHARED float cosine(float x) { return __builtin_cosf(x); }
VKKCC_SHARED double cosine(double x) { return __builtin_cos(x); }

/// The sine of pi times x, with so many quarter turns added. The reduction is exact.
template <class T> VKKCC_SHARED T sine_of_half_turns(T x, int quarters) {
  T within = x - 2 * to_whole(rounding::nearest, x * T(0.5));
  T nearest = to_whole(rounding::nearest, 2 * within);
  T angle = (within - nearest * T(0.5)) * T(3.14159265358979323846);
  int quadrant = (__builtin_isnan(nearest) ? 0 : int(nearest)) + quarters;
  T value = quadrant & 1 ? vkkcc::cosine(angle) : vkkcc::sine(angle);
  // A sine's zero has the sign of x, and a cosine's is positive.
  if (value == 0)
    return quarters == 0 ? x * 0 : T(0);
  return quadrant & 2 ? -value : value;
}

} // namespace vkkcc
