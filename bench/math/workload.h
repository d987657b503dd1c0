// The loop that both vkkc and nvcc compile: each invocation sums one function over an interval.
#pragma once

#include <cmath>

#ifndef DEVICE_FUNCTION
#define DEVICE_FUNCTION
#endif

// x is in [0.25, 0.75) and y in [1.5, 3.5).
#define FUNCTIONS(X)                                                                               \
  X(divide, x / y)                                                                                 \
  X(sqrt, std::sqrt(x))                                                                            \
  X(cbrt, std::cbrt(y))                                                                            \
  X(hypot, std::hypot(x, y))                                                                       \
  X(exp, std::exp(y))                                                                              \
  X(log, std::log(y))                                                                              \
  X(pow, std::pow(x, y))                                                                           \
  X(sin, std::sin(y))                                                                              \
  X(tan, std::tan(y))                                                                              \
  X(acos, std::acos(x))                                                                            \
  X(atan2, std::atan2(x, y))                                                                       \
  X(tanh, std::tanh(y))                                                                            \
  X(erf, std::erf(y))                                                                              \
  X(tgamma, std::tgamma(y))

#define ENUMERATOR(name, expression) name,
enum class Function { FUNCTIONS(ENUMERATOR) };
#undef ENUMERATOR

constexpr int steps = 512;

template <class T, class Evaluate> DEVICE_FUNCTION T integrate(int id, Evaluate evaluate) {
  T jitter = T(id & 0xffff) * T(0x1p-27);
  T x = T(0.25) + jitter, y = T(1.5) + jitter, sum = 0;
  for (int step = 0; step < steps; ++step) {
    sum += evaluate(x, y);
    x += T(0.5 / steps);
    y += T(2.0 / steps);
  }
  return sum;
}

template <class T> DEVICE_FUNCTION T workload(Function function, int id) {
  switch (function) {
#define CASE(name, expression)                                                                     \
  case Function::name:                                                                             \
    return integrate<T>(id, []([[maybe_unused]] T x, [[maybe_unused]] T y) { return expression; });
    FUNCTIONS(CASE)
#undef CASE
  }
  return 0;
}
