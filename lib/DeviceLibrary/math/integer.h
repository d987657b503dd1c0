// Unsigned integers of one and two words, where a word is as wide as a float or a double.
#pragma once

namespace vkk::math {

using u32 = unsigned;
using u64 = unsigned long;

template <class Word> constexpr int width_of = 8 * sizeof(Word);

template <class T> constexpr T min(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T max(T a, T b) { return a < b ? b : a; }

/// Whether a word is negative when read as two's complement.
template <class Word> bool top_bit(Word x) { return (x >> (width_of<Word> - 1)) != 0; }

/// `x` is not zero.
inline int leading_zeros(u32 x) { return __builtin_clz(x); }
inline int leading_zeros(u64 x) {
  u32 high = u32(x >> 32);
  return __builtin_clz(high != 0 ? high : u32(x)) + (high != 0 ? 0 : 32);
}

template <class Word> struct wide {
  Word high, low;
};

inline wide<u32> multiply_wide(u32 a, u32 b) {
  u64 product = u64(a) * b;
  return {u32(product >> 32), u32(product)};
}

inline wide<u64> multiply_wide(u64 a, u64 b) {
  u64 a_low = u32(a), a_high = a >> 32, b_low = u32(b), b_high = b >> 32;
  u64 bottom = a_low * b_low;
  u64 first = a_high * b_low + (bottom >> 32);
  u64 second = a_low * b_high + u32(first);
  return {a_high * b_high + (first >> 32) + (second >> 32), (second << 32) | u32(bottom)};
}

template <class Word> wide<Word> operator+(wide<Word> a, wide<Word> b) {
  Word low = a.low + b.low;
  return {a.high + b.high + Word(low < a.low), low};
}

template <class Word> wide<Word> operator-(wide<Word> x) {
  return {~x.high + Word(x.low == 0), -x.low};
}

/// The high word of (high, low) << count, for a count less than a word's width.
template <class Word> Word funnel_left(Word high, Word low, int count) {
  return (high << count) | (low >> 1 >> (width_of<Word> - 1 - count));
}

/// Shifts right by any count, and sets the lowest bit if a set bit is lost.
template <class Word> wide<Word> shift_right_sticky(wide<Word> x, int count) {
  constexpr int width = width_of<Word>;
  if (count >= width) {
    x = {0, x.high | Word(x.low != 0)};
    count = min(count - width, width - 1);
  }
  int rest = width - 1 - count;
  return {x.high >> count,
          (x.high << 1 << rest) | (x.low >> count) | Word(x.low << 1 << rest != 0)};
}

template <class Word> struct leading_word {
  /// The top bit is set, and the lowest stands for all that follow it too.
  Word bits;
  int shift;
};

/// `x` is not zero.
template <class Word> leading_word<Word> normalize(wide<Word> x) {
  int skipped = 0;
  if (x.high == 0) {
    x = {x.low, 0};
    skipped = width_of<Word>;
  }
  int shift = leading_zeros(x.high);
  return {funnel_left(x.high, x.low, shift) | Word(x.low << shift != 0), skipped + shift};
}

} // namespace vkk::math
