// uniform and normal. An element depends only on the seed and on its row-major position.
#pragma once

#include <vkk/arrays/normal_transform.h>
#include <vkk/arrays/position_node.h>
#include <vkk/arrays/temporary.h>

namespace vkk {
namespace detail {

struct random_block {
  unsigned words[4];

  /// The `n`th 32 or 64 bits.
  template <class Word> Word word(int n) const {
    if constexpr (sizeof(Word) == 4)
      return words[n];
    else
      return Word(words[2 * n]) << 32 | words[2 * n + 1];
  }
};

/// Philox4x32 with ten rounds.
inline random_block philox(random_block block, unsigned key_low, unsigned key_high) {
  constexpr unsigned first = 0xd2511f53, second = 0xcd9e8d57;
  auto round = [&] {
    auto [a, b, c, d] = block.words;
    block = {{high_product(second, c) ^ b ^ key_low, second * c,
              high_product(first, a) ^ d ^ key_high, first * a}};
    key_low += 0x9e3779b9;
    key_high += 0xbb67ae85;
  };
  [&]<int... Round>(sequence<int, Round...>) { ((void(Round), round()), ...); }(indices<10>());
  return block;
}

/// `bits / 2^Point`. It is exact, since the callers leave no more digits than `Real` has.
template <class Real, int Point, class Word> Real exact_fraction(Word bits) {
  constexpr Real unit = Real(1) / Real(unsigned_long(1) << Point);
  return static_cast<Real>(bits) * unit;
}

enum class distribution : unsigned { uniform, normal };

template <class T, distribution Kind> struct random_element {
  static_assert(floating<T> || storage_float<T>,
                "random numbers are real; for integers write cast<int>(n * uniform<float>(...))");
  using real = conditional<(sizeof(T) > 4), double, float>;
  using word = word_for<real>;
  static constexpr int width = 8 * sizeof(word), real_digits = width == 32 ? 24 : 53;
  static constexpr int digits = sizeof(T) > 2 ? real_digits : one_of<T, bfloat16> ? 8 : 11;
  unsigned seed_low, seed_high;

  T operator()(index_t position) const {
    auto counter = static_cast<unsigned_long>(static_cast<word_for<index_t>>(position));
    random_block block =
        philox({{static_cast<unsigned>(counter), static_cast<unsigned>(counter >> 32),
                 static_cast<unsigned>(Kind), 0}},
               seed_low, seed_high);
    word first = block.word<word>(0), second = block.word<word>(1);
    if constexpr (Kind == distribution::uniform) {
      return static_cast<T>(exact_fraction<real, digits>(first >> (width - digits)));
    } else {
      // The last bit gives the sign. Cutting off the excess digits leaves no rounding to the
      // device.
      word magnitude = normal_transform<word>::magnitude(first, second | 1);
      int excess = width - real_digits - normal_transform<word>::leading_zeros(magnitude | 1);
      real size =
          exact_fraction<real, width - 4>(excess > 0 ? magnitude >> excess << excess : magnitude);
      return static_cast<T>((second & 1) != 0 ? -size : size);
    }
  }
};

template <class T, distribution Kind, class... Extent>
auto random_array(index_like auto seed, Extent... extent) {
  auto bits = static_cast<unsigned_long>(+seed);
  random_element<T, Kind> element{static_cast<unsigned>(bits), static_cast<unsigned>(bits >> 32)};
  if constexpr (sizeof...(Extent) == 0)
    return element(0);
  else
    return map_alike(element, positions(row_major_order({checked_extent(extent)...})));
}

} // namespace detail

/// From 0 up to, but without, 1. With no extents it gives one number.
template <class T, detail::index_like Seed, detail::index_like... Extent>
auto uniform(Seed seed, Extent... extent) {
  return detail::random_array<T, detail::distribution::uniform>(seed, extent...);
}

/// With mean 0 and variance 1.
template <class T, detail::index_like Seed, detail::index_like... Extent>
auto normal(Seed seed, Extent... extent) {
  return detail::random_array<T, detail::distribution::normal>(seed, extent...);
}

} // namespace vkk
