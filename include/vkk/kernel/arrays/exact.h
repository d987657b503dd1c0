// Some results have a floating-point type though they come from integers: a choice between an
// integer and a float, or a power. The tree keeps such a result exact, under a node that rounds it.
// Whatever can use the exact value looks beneath that node.
#pragma once

#include <vkk/kernel/arrays/nodes.h>

namespace vkk::detail {

/// The whole part of `value` in two's complement, or 0 if its magnitude does not fit.
template <class Word, class Real> Word whole_part(Real value) {
  constexpr Real end = Real(2) * Real(Word(1) << (8 * sizeof(Word) - 1));
  Real magnitude = value < 0 ? -value : value;
  auto bits = static_cast<Word>(magnitude < end ? magnitude : Real(0));
  return value < 0 ? 0 - bits : bits;
}

/// The number `rounded + excess`, which is any `Real` or any `Whole`.
template <class Real, class Whole> struct exact {
  using real = Real;
  using whole = Whole;
  using word = word_for<Whole>;
  using difference = conditional<sizeof(word) == 4, int, signed_long>;

  Real rounded;
  difference excess;

  static exact around(Real rounded, word bits) {
    return {rounded, static_cast<difference>(bits - whole_part<word>(rounded))};
  }
  /// The integer with these low bits that lies near `estimate`.
  static exact from_estimate(Real estimate, unsigned_long bits) {
    bool fits_long = estimate > -0x1p63 && estimate < 0x1p62;
    bool fits_unsigned = estimate > 0 && estimate < 0x1.fffp63;
    return around(fits_long       ? Real(static_cast<signed_long>(bits))
                  : fits_unsigned ? Real(bits)
                                  : estimate,
                  bits);
  }
  template <class T> static exact of(const T& value) {
    if constexpr (integer<T>)
      return around(static_cast<Real>(value), static_cast<word>(value));
    else
      return {static_cast<Real>(value), 0};
  }
  template <class Other, class OtherWhole> static exact of(const exact<Other, OtherWhole>& value) {
    if constexpr (one_of<Other, Real>)
      return {value.rounded, value.excess};
    else if (value.excess == 0)
      return {value.rounded, 0};
    else
      return around(static_cast<Real>(value), static_cast<word>(value));
  }

  template <arithmetic T> explicit operator T() const {
    using wider [[maybe_unused]] = decltype(word() + word_for<T>());
    if constexpr (integer<T> && !one_of<T, bool>)
      return static_cast<T>(whole_part<wider>(rounded) + static_cast<wider>(excess));
    else if constexpr (sizeof(T) > sizeof(Real))
      return excess == 0 ? T(rounded) : T(rounded) + static_cast<T>(excess);
    else
      return static_cast<T>(rounded);
  }
};

template <class T> inline constexpr bool is_exact = false;
template <class Real, class Whole> inline constexpr bool is_exact<exact<Real, Whole>> = true;

struct round_exact {
  auto operator()(const auto& value) const { return value.rounded; }
};

template <class Node> inline constexpr bool rounds_exact = false;
template <class Numbers, class Node>
inline constexpr bool rounds_exact<map_node<round_exact, Numbers, Node>> = true;

template <class Numbers, class Node>
const Node& beneath_rounding(const map_node<round_exact, Numbers, Node>& rounding) {
  return static_cast<const numbered<0, Node>&>(rounding).node;
}

} // namespace vkk::detail
