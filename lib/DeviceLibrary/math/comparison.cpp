// fmin, fmax and fdim.
#include "export.h"

namespace vkk::math {
namespace {

// These are GLSL's NMin and NMax, which ignore a NaN as C does.
float fmin(float x, float y) { return __builtin_fminf(x, y); }
double fmin(double x, double y) { return __builtin_fmin(x, y); }
float fmax(float x, float y) { return __builtin_fmaxf(x, y); }
double fmax(double x, double y) { return __builtin_fmax(x, y); }

template <class T> T fdim(T x, T y) { return x <= y ? T(0) : x - y; }

} // namespace
} // namespace vkk::math

VKK_EXPORT_BINARY(fmin)
VKK_EXPORT_BINARY(fmax)
VKK_EXPORT_BINARY(fdim)
