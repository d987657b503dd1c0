// Evaluates an expression on the device for many operands, and compares it with one on the host.
#pragma once

#include "check.h"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>
#include <type_traits>

template <class T> struct Operands {
  T a, b, c;
};

template <class T, class Function>
__global__ void evaluate(const Operands<T>* operands, long long* results, Function function) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  auto result = function(operands[i].a, operands[i].b, operands[i].c);
  memcpy(&results[i], &result, sizeof result);
}

/// Every triple of the special values, then random ones.
template <class T, class Random>
std::vector<Operands<T>> make_operands(std::vector<T> special, Random random) {
  std::vector<Operands<T>> all;
  for (T a : special)
    for (T b : special)
      for (T c : special)
        all.push_back({a, b, c});
  std::mt19937_64 bits(1);
  for (std::size_t least = all.size() + 1000; all.size() < least || all.size() % 64 != 0;)
    all.push_back({T(random(bits)), T(random(bits)), T(random(bits))});
  return all;
}

/// Without a tolerance, even the sign of a zero must agree. The error is relative above `floor`.
template <class R> bool agrees(R found, long double expected, double ulps, double floor) {
  if (std::isnan(double(found)) || std::isnan(expected))
    return std::isnan(double(found)) && std::isnan(expected);
  if (found == R(expected))
    return ulps != 0 || std::signbit(double(found)) == std::signbit(double(R(expected)));
  long double scale =
      std::fmax(std::fabs(expected), std::fmax(floor, std::numeric_limits<R>::min()));
  return std::fabs(found - expected) <= ulps * std::numeric_limits<R>::epsilon() * scale;
}

inline int failures = 0;

template <class R, class T, class Function, class Reference>
void compare(const char* text, const std::vector<Operands<T>>& operands, double ulps, double floor,
             Function function, Reference reference) {
  DeviceArray<Operands<T>> in(operands);
  DeviceArray<long long> out(operands.size());
  evaluate<<<operands.size() / 64, 64>>>(in.data(), out.data(), function);
  std::vector<long long> results = out.read();
  for (std::size_t i = 0; i < operands.size(); ++i) {
    auto [a, b, c] = operands[i];
    R found;
    std::memcpy(&found, &results[i], sizeof found);
    long double expected = reference(a, b, c);
    if (!agrees(found, expected, ulps, floor)) {
      using Wide = long double;
      std::fprintf(stderr, "%s of %La, %La, %La is %La, not %La\n", text, Wide(a), Wide(b), Wide(c),
                   Wide(found), expected);
      ++failures;
      return;
    }
  }
}

/// The expressions are of a, b and c, whose type is T.
#define NEAR(R, operands, ulps, floor, on_device, ...)                                             \
  compare<R>(                                                                                      \
      #on_device, operands, ulps, floor, [] __device__(T a, T b, T c) -> R { return on_device; },  \
      [&](T a, T b, T c) { return __VA_ARGS__; })
#define SAME(R, operands, on_device, ...)                                                          \
  NEAR(R, operands, 0, 0, on_device, static_cast<R>(__VA_ARGS__))
