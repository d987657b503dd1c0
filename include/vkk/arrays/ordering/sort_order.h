// The order of a sort, as unsigned keys.
#pragma once

#include <vkk/kernel.h>

namespace vkk::detail {

/// Keys compare as their numbers do, with the zeros equal, and all NaNs equal and last. They come
/// from the bits alone, so a device that flushes subnormals still tells those apart.
template <class T> word_for<T> ascending_key(const T& value) {
  using key = word_for<T>;
  using same_size =
      conditional<sizeof(T) == 1, unsigned char, conditional<sizeof(T) == 2, unsigned short, key>>;
  constexpr key sign = key(1) << (8 * sizeof(T) - 1), all = sign | (sign - 1);
  if constexpr (integer<T>) {
    return (static_cast<key>(value) & all) ^ (signed_integer<T> ? sign : 0);
  } else {
    constexpr int fraction_bits = sizeof(T) == 8        ? 52
                                  : sizeof(T) == 4      ? 23
                                  : one_of<T, bfloat16> ? 7
                                                        : 10;
    constexpr key infinity = sign - (key(1) << fraction_bits);
    key bits = __builtin_bit_cast(same_size, value), magnitude = bits & (sign - 1);
    return magnitude > infinity ? all : bits >= sign ? sign - magnitude : sign + magnitude;
  }
}

/// Unless it `KeepsColumns`, a sort need not tell where each element was.
template <bool KeepsColumns, bool Descends = false> struct sort_order {
  static constexpr bool keeps_columns = KeepsColumns;

  template <class T> static word_for<T> key(const T& value) {
    return Descends ? ~ascending_key(value) : ascending_key(value);
  }
};

} // namespace vkk::detail
