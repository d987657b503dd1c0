// usage: loose_device unfused|fused|tight CALLS RESULTS
// Runs the device library on the host as the worst device that Vulkan allows: it flushes
// subnormals, and each loose instruction errs by up to its bound. `tight` is the worst device for
// which the manifest's `tight_math` may be 1.
#include "functions.h"
#include "loose_instructions.h"
#include "npy.h"

#include <array>
#include <bit>
#include <cfenv>
#include <cmath>
#include <iostream>

namespace library {
#define DECLARE(name, ...)                                                                         \
  template <class T> using name##_type = __VA_ARGS__;                                              \
  name##_type<float> name __asm__("__vkk_" #name "f");                                             \
  name##_type<double> name __asm__("__vkk_" #name);
#define UNARY(name) DECLARE(name, T(T))
#define BINARY(name) DECLARE(name, T(T, T))
#define INTEGER(name) DECLARE(name, long(T))
UNARY_FUNCTIONS(UNARY)
BINARY_FUNCTIONS(BINARY)
INTEGER_FUNCTIONS(INTEGER)
UNARY(exp10)
#undef UNARY
#undef BINARY
DECLARE(fma, T(T, T, T))
DECLARE(sincos, void(T, T*, T*))
DECLARE(remquo, T(T, T, int*))
DECLARE(frexp, T(T, int*))
DECLARE(modf, T(T, T*))
DECLARE(ldexp, T(T, int))
DECLARE(scalbn, T(T, int))
DECLARE(scalbln, T(T, long))
DECLARE(ilogb, int(T))
float nexttoward(float, double) __asm__("__vkk_nexttowardf");
double nexttoward(double, double) __asm__("__vkk_nexttoward");
float nanf(const char*) __asm__("__vkk_nanf");
double nan(const char*) __asm__("__vkk_nan");
float divide(float, float) __asm__("__vkk_divf");
double divide(double, double) __asm__("__vkk_div");
} // namespace library

#include "evaluate.h"

namespace {

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): the instructions take no context
bool fused = false, tight = false;

/// A float within `bound` of `exact`, most often one of the two farthest.
float blur(double exact, double bound) {
  if (!std::isnormal(float(exact)))
    return float(exact);
  std::uint64_t choice = (std::bit_cast<std::uint64_t>(exact) * 0x9e3779b97f4a7c15) >> 61;
  double share = std::array{-1.0, -1.0, -1.0, -0.4, 0.4, 1.0, 1.0, 1.0}[choice];
  auto result = float(exact + share * bound);
  return std::fabs(result - exact) > bound ? std::nextafter(result, float(exact)) : result;
}

double ulp(double x) { return std::isnormal(x) ? std::ldexp(1.0, std::ilogb(x) - 23) : 0; }

void flush_subnormals(bool flush) {
  std::fesetenv(FE_DFL_ENV);
  if (!flush)
    return;
  std::fenv_t environment;
  std::fegetenv(&environment);
#ifdef __x86_64__
  environment.__mxcsr |= 0x8040;
#else
  environment.__fpcr |= 1 << 24;
#endif
  std::fesetenv(&environment);
}

template <class T> void run(const std::string& calls, const std::string& output) {
  std::vector<T> results;
  for (Call<T> call : read_npy<T, Call<T>>(calls)) {
    // Classification is not in the library, and the host's is wrong while flushing.
    flush_subnormals(Function(call.function) != Function::classify);
    results.push_back(evaluate(Function(call.function), call.x, call.y, call.z));
  }
  write_npy<T>(output, results);
}

} // namespace

namespace vkk::math::device {

bool fma_is_fused(int /*width*/) { return fused; }
bool math_is_tight() { return tight; }
float mad(float a, float b, float c) { return fused ? std::fma(a, b, c) : a * b + c; }
double mad(double a, double b, double c) { return fused ? std::fma(a, b, c) : a * b + c; }

unsigned pack_half(float x) { return __builtin_bit_cast(unsigned short, _Float16(x)); }

float reciprocal(float x) {
  if (!tight && !(std::fabs(x) >= 0x1p-126f && std::fabs(x) <= 0x1p126f))
    return 0.75f; // Anything at all is allowed.
  return blur(1.0 / x, 2.5 * ulp(1.0 / x));
}

float rsqrt(float x) {
  double exact = 1 / std::sqrt(double(x));
  return x > 0 ? blur(exact, 2 * ulp(exact)) : 0.75f;
}

float exp2(float x) {
  double exact = std::exp2(double(x));
  if (tight)
    return blur(exact, x == std::rint(x) ? 0 : 2.5 * ulp(exact));
  return blur(exact, (3 + 2 * std::fabs(x)) * ulp(exact));
}

float log2(float x) {
  double exact = std::log2(double(x));
  return blur(exact, x >= 0.5f && x <= 2 ? 0x1p-21 : 3 * ulp(exact));
}

} // namespace vkk::math::device

int main(int argc, char** argv) try {
  if (argc != 4)
    throw std::invalid_argument("usage: loose_device unfused|fused|tight CALLS RESULTS");
  fused = std::string(argv[1]) != "unfused";
  tight = std::string(argv[1]) == "tight";
  run<float>(argv[2], argv[3]);
  run<double>(argv[2], argv[3]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
