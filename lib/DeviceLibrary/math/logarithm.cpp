// log, log2, log10 and log1p.
#include "logarithm.h"
#include "export.h"

namespace vkk::math {
namespace {

/// Gives the special cases that all bases share.
template <class T, class Evaluate> T logarithm(T x, Evaluate evaluate) {
  if (!is_positive_normal(x)) [[unlikely]] {
    if (is_zero(x))
      return -infinity<T>;
    if (to_bits(x) >= format<T>::infinity)
      return to_bits(x) == format<T>::infinity ? x : nan<T>;
  }
  return evaluate(reduce_for_log(x));
}

/// log(1 + offset) * factor + small.
template <class T> T scaled_log1p(T offset, extended<T> factor, T small) {
  return mad(offset, factor.high,
             mad(log1p_excess(offset), factor.high, mad(offset, factor.low, small)));
}

template <class T> T log(T x) {
  return logarithm(x, [](log_argument<T> reduced) { return natural_log(reduced); });
}

template <class T> T log2(T x) {
  return logarithm(x, [](log_argument<T> reduced) {
    return T(reduced.exponent) +
           scaled_log1p<T>(reduced.offset, {log2_e_high<T>, log2_e_low<T>}, 0);
  });
}

template <class T> T log10(T x) {
  return logarithm(x, [](log_argument<T> reduced) {
    T exponent = T(reduced.exponent);
    return mad(exponent, log10_2_high<T>,
               scaled_log1p<T>(reduced.offset, {log10_e_high<T>, log10_e_low<T>},
                               exponent * log10_2_low<T>));
  });
}

template <class T> T log1p(T x) {
  if (!(abs(x) >= negligible_square<T> * negligible_square<T>) || x == infinity<T>)
    return x;
  if (x <= -1)
    return x == -1 ? -infinity<T> : nan<T>;
  return log1p_finite(x);
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_UNARY(log)
VKK_EXPORT_UNARY(log2)
VKK_EXPORT_UNARY(log10)
VKK_EXPORT_UNARY(log1p)
