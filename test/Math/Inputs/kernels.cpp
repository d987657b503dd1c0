#include <cmath>
#include <vkk/kernel.h>

namespace library {
using namespace std;
inline float exp10(float x) { return ::exp10f(x); }
inline double exp10(double x) { return ::exp10(x); }
inline void sincos(float x, float* sine, float* cosine) { ::sincosf(x, sine, cosine); }
inline void sincos(double x, double* sine, double* cosine) { ::sincos(x, sine, cosine); }
#ifdef FLOAT_ONLY
inline float nexttoward(float x, float y) { return std::nextafter(x, y); }
#endif
template <class T> T divide(T x, T y) { return x / y; }
} // namespace library

#include "evaluate.h"

template <class T> static void run(vkk::view<const T, 2> calls, vkk::view<T> results) {
  int i = vkk::global_id();
  results[i] = evaluate(Function(int(calls(i, 0))), calls(i, 1), calls(i, 2), calls(i, 3));
}

[[vkk::kernel]] void run_float(vkk::view<const float, 2> calls, vkk::view<float> results) {
  run(calls, results);
}

#ifndef FLOAT_ONLY
[[vkk::kernel]] void run_double(vkk::view<const double, 2> calls, vkk::view<double> results) {
  run(calls, results);
}
#endif
