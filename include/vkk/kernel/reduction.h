// What subgroup and workgroup reductions share: the list of operations, their identities, and the
// 32- and 64-bit words that every number travels in.
#pragma once

#include <vkk/kernel/builtins.h>
#include <vkk/kernel/math.h>

#define VKK_DEFINE_SCAN(over, name, op, kind)                                                      \
  template <class T> auto name(T value, detail::call_site site = {}) {                             \
    return detail::over<builtin::operation::op, builtin::scan_kind::kind>(value, site);            \
  }
#define VKK_DEFINE_REDUCTION(over, name, op)                                                       \
  VKK_DEFINE_SCAN(over, name, op, reduce)                                                          \
  VKK_DEFINE_SCAN(over, inclusive_##name, op, inclusive)                                           \
  VKK_DEFINE_SCAN(over, exclusive_##name, op, exclusive)
/// Defines every reduction and its two scans as calls of `detail::over`.
#define VKK_DEFINE_REDUCTIONS(over)                                                                \
  VKK_DEFINE_REDUCTION(over, sum, add)                                                             \
  VKK_DEFINE_REDUCTION(over, product, mul)                                                         \
  VKK_DEFINE_REDUCTION(over, min, min)                                                             \
  VKK_DEFINE_REDUCTION(over, max, max)                                                             \
  VKK_DEFINE_REDUCTION(over, bit_and, bit_and)                                                     \
  VKK_DEFINE_REDUCTION(over, bit_or, bit_or)                                                       \
  VKK_DEFINE_REDUCTION(over, bit_xor, bit_xor)

namespace vkk::detail {

template <builtin::operation Op, class T> struct reduction {
  using enum builtin::operation;
  static_assert(number<T>, "reductions and scans take a number or a vec");
  static_assert(integer<T> || (Op != bit_and && Op != bit_or && Op != bit_xor),
                "bit reductions take integers");

  using word = conditional<integer<T>, conditional<sizeof(T) <= 4, unsigned, unsigned_long>,
                           conditional<sizeof(T) <= 4, float, double>>;
  /// Sums and products are promoted as in C++, so a sum of bools is a count.
  using result = conditional<Op == add || Op == mul, decltype(+T()), T>;

  static constexpr bool is_unsigned = integer<T> && !signed_integer<T>;
  static constexpr builtin::operation code = is_unsigned && Op == min   ? unsigned_min
                                             : is_unsigned && Op == max ? unsigned_max
                                                                        : Op;

  static constexpr word neutral() {
    if constexpr (Op == add || Op == mul || Op == bit_or || Op == bit_xor) {
      return Op == mul;
    } else if constexpr (!integer<T>) {
      return Op == min ? __builtin_inff() : -__builtin_inff();
    } else if constexpr (is_unsigned || Op == bit_and) {
      return Op == max ? word(0) : ~word(0);
    } else {
      constexpr word largest = (word(1) << (8 * sizeof(T) - 1)) - 1;
      return Op == min ? largest : ~largest;
    }
  }

  /// Changes no reduction that has `member` in it, not even one of NaNs or of negative zeros.
  static word padding(word member) {
    return Op == min || Op == max ? member : Op == add ? -word(0) : neutral();
  }

  static word combine(word a, word b) {
    if constexpr (Op == add) {
      return a + b;
    } else if constexpr (Op == mul) {
      return a * b;
    } else if constexpr (!integer<T>) {
      return Op == min ? vkk::fmin(a, b) : vkk::fmax(a, b);
    } else if constexpr (Op == min || Op == max) {
      using ordered = conditional<is_unsigned, word, conditional<sizeof(T) <= 4, int, signed_long>>;
      return (ordered(a) < ordered(b)) == (Op == min) ? a : b;
    } else {
      return Op == bit_and ? a & b : Op == bit_or ? a | b : a ^ b;
    }
  }

  static word over_subgroup(builtin::scan_kind kind, word value) {
    word scanned = builtin::subgroup_scan(code, kind, value);
    // The first lane of an exclusive scan gets the word's extreme, which a narrow type cannot hold.
    if constexpr (sizeof(T) < 4 && signed_integer<T> && (Op == min || Op == max))
      return combine(scanned, neutral());
    else
      return scanned;
  }
};

} // namespace vkk::detail
