// log, log2, log10 and log1p.
#include "logarithm.h"
#include "export.h"

namespace vkk::math {
namespace {

template <class T, class Evaluate> attempt<T> quick_logarithm(T x, Evaluate evaluate) {
  return {evaluate(reduce_normal_for_log(x)), is_positive_normal(x)};
}

/// Gives the special cases that all bases share.
template <class T, class Evaluate> T logarithm(T x, Evaluate evaluate) {
  return or_else(quick_logarithm(x, evaluate), [=] {
    if (is_zero(x))
      return -infinity<T>;
    if (to_bits(x) >= format<T>::infinity)
      return to_bits(x) == format<T>::infinity ? x : nan<T>;
    return evaluate(reduce_for_log(x));
  });
}

/// log(1 + offset) * factor + small.
template <class T> T scaled_log1p(T offset, extended<T> factor, T small) {
  return mad(offset, factor.high,
             mad(log1p_excess(offset), factor.high, mad(offset, factor.low, small)));
}

constexpr auto base_e = [](auto reduced) { return natural_log(reduced); };

constexpr auto base_2 = []<class T>(log_argument<T> reduced) {
  return T(reduced.exponent) + scaled_log1p<T>(reduced.offset, {log2_e_high<T>, log2_e_low<T>}, 0);
};

constexpr auto base_10 = []<class T>(log_argument<T> reduced) {
  T exponent = T(reduced.exponent);
  return mad(exponent, log10_2_high<T>,
             scaled_log1p<T>(reduced.offset, {log10_e_high<T>, log10_e_low<T>},
                             exponent * log10_2_low<T>));
};

template <class T> attempt<T> quick_log(T x) { return quick_logarithm(x, base_e); }
template <class T> attempt<T> quick_log2(T x) { return quick_logarithm(x, base_2); }
template <class T> attempt<T> quick_log10(T x) { return quick_logarithm(x, base_10); }
template <class T> T log(T x) { return logarithm(x, base_e); }
template <class T> T log2(T x) { return logarithm(x, base_2); }
template <class T> T log10(T x) { return logarithm(x, base_10); }

template <class T> T log1p(T x) {
  if (!(abs(x) >= negligible_square<T> * negligible_square<T>) || x == infinity<T>)
    return x;
  if (x <= -1)
    return x == -1 ? -infinity<T> : nan<T>;
  return log1p_finite(x);
}

} // namespace
} // namespace vkk::math

VKK_EXPORT_QUICK_UNARY(log)
VKK_EXPORT_QUICK_UNARY(log2)
VKK_EXPORT_QUICK_UNARY(log10)
VKK_EXPORT_UNARY(log1p)
