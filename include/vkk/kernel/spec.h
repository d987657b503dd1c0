#pragma once

#include <vkk/common/traits.h>

namespace vkk {

/// A kernel parameter that is a specialization constant: the driver compiles one pipeline for each
/// value, and folds what depends on it.
template <class T> struct spec {
  static_assert(detail::arithmetic<T> || __is_enum(T),
                "a spec holds an integer, a floating-point number, a bool or an enum");

  spec() = default;
  // Explicit, or `flag ? parameter : 0` would be ambiguous.
  constexpr explicit spec(T value) : value(value) {}
  constexpr operator T() const { return value; }

  T value;
};

} // namespace vkk
