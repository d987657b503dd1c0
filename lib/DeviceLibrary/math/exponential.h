// e^x = 2^k e^r, where k is the integer nearest to x / log(2).
#pragma once

#include "coefficients.h"

namespace vkk::math {

/// `fraction * 2^power`. For a huge, infinite or NaN argument only `power.value` has a meaning.
template <class T> struct exponential {
  /// From 0.7 to 1.42.
  T fraction;
  integer_value<T> power;
};

template <class T> T exp_near_zero(T r) { return mad(mad(exp_tail(r), r, T(1)), r, T(1)); }

template <class T> exponential<T> exp_parts(T x) {
  auto k = round_product(x, log2_e_high<T>);
  return {exp_near_zero(mad(k.value, -ln2_low<T>, mad(k.value, -ln2_high<T>, x))), k};
}

template <class T> exponential<T> exp2_parts(T x) {
  auto k = round_product(x, T(1));
  return {exp_near_zero((x - k.value) * ln2<T>), k};
}

/// e^(x - k log 2) - 1, as an exact leading term and a much smaller rest.
template <class T> extended<T> expm1_reduced(extended<T> x, T k) {
  T head = mad(k, -ln2_high<T>, x.high);
  T rest = mad(k, -ln2_low<T>, x.low);
  T r = head + rest;
  return {head, mad(r * r, exp_tail(r), rest)};
}

/// Errs by less than half an ULP before its last rounding, so a result that T can hold is exact.
template <class T> exponential<T> exp_parts(extended<T> x) {
  auto k = round_product(x.high, log2_e_high<T>);
  auto excess = expm1_reduced(x, k.value);
  auto sum = ordered_sum(T(1), excess.high);
  return {sum.high + (sum.low + excess.low), k};
}

template <class T> T assemble_normal(exponential<T> parts) {
  return scale_normal(parts.fraction, parts.power.integer);
}

template <class T> attempt<T> quick_assemble(exponential<T> parts) {
  return {assemble_normal(parts), abs(parts.power.value) < T(format<T>::bias - 1)};
}

template <class T> T assemble(exponential<T> parts) {
  return or_else(quick_assemble(parts), [=] {
    T power = parts.power.value;
    if (abs(power) < T(format<T>::bias + format<T>::digits))
      return scale(parts.fraction, parts.power.integer);
    return is_nan(power) ? power : power < 0 ? T(0) : infinity<T>;
  });
}

} // namespace vkk::math
