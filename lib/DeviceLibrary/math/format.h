// Takes floating-point numbers apart and puts them together. This is all integer arithmetic, so it
// gives the same answers on a device that flushes subnormals or does not keep NaNs.
#pragma once

#include "integer.h"

namespace vkk::math {

template <class Word, int Width, int Digits> struct binary_format {
  using word = Word;
  static constexpr int width = Width;
  static constexpr int digits = Digits;
  static constexpr int fraction_bits = Digits - 1;
  /// The bits of a word that a significand leaves free.
  static constexpr int spare_bits = width_of<Word> - Digits;
  static constexpr int bias = (1 << (Width - Digits - 1)) - 1;
  static constexpr Word sign = Word(1) << (Width - 1);
  /// A significand's leading one, and the encoding of the least normal number.
  static constexpr Word unit = Word(1) << fraction_bits;
  static constexpr Word infinity = sign - unit;
  static constexpr Word nan = infinity | (unit >> 1);
};

using binary16 = binary_format<u32, 16, 11>;
template <class T> struct format;
template <> struct format<float> : binary_format<u32, 32, 24> {};
template <> struct format<double> : binary_format<u64, 64, 53> {};
template <class T> using word_of = typename format<T>::word;

template <class T> constexpr bool is_float = sizeof(T) == sizeof(float);

template <class T> consteval T by_type(float for_float, double for_double) {
  return is_float<T> ? T(for_float) : T(for_double);
}

template <class T> constexpr word_of<T> to_bits(T x) { return __builtin_bit_cast(word_of<T>, x); }
template <class T> constexpr T from_bits(word_of<T> bits) { return __builtin_bit_cast(T, bits); }

template <class T> constexpr T infinity = from_bits<T>(format<T>::infinity);
template <class T> constexpr T nan = from_bits<T>(format<T>::nan);

template <class T> word_of<T> sign_of(T x) { return to_bits(x) & format<T>::sign; }
template <class T> word_of<T> magnitude_of(T x) { return to_bits(x) & ~format<T>::sign; }
template <class T> T flip_sign(T x, word_of<T> sign) { return from_bits<T>(to_bits(x) ^ sign); }

template <class T> bool is_negative(T x) { return sign_of(x) != 0; }
template <class T> bool is_zero(T x) { return magnitude_of(x) == 0; }
template <class T> bool is_infinite(T x) { return magnitude_of(x) == format<T>::infinity; }
template <class T> bool is_nan(T x) { return magnitude_of(x) > format<T>::infinity; }
template <class T> bool is_finite(T x) { return magnitude_of(x) < format<T>::infinity; }
template <class T> bool is_finite_nonzero(T x) {
  return magnitude_of(x) - 1 < format<T>::infinity - 1;
}

/// The sign, the exponent and the start of the fraction.
template <class T> constexpr u32 top_word(T x) {
  return u32(to_bits(x) >> (format<T>::width - 32));
}

/// Whether low <= x < high, for positive powers of two or infinity. NaN is in no range.
template <class T> bool in_range(T x, T low, T high) {
  return top_word(x) - top_word(low) < top_word(high) - top_word(low);
}

template <class T> bool is_positive_normal(T x) {
  return in_range(x, from_bits<T>(format<T>::unit), infinity<T>);
}

/// 2^exponent, which must be normal.
template <class T> constexpr T power_of_two(int exponent) {
  return from_bits<T>(word_of<T>(exponent + format<T>::bias) << format<T>::fraction_bits);
}

/// The magnitude `significand / unit * 2^exponent`, with a significand in [unit, 2 * unit).
template <class Word> struct unpacked {
  Word significand;
  int exponent;
};

/// `magnitude` is finite and not zero.
template <class Format>
unpacked<typename Format::word> unpack_bits(typename Format::word magnitude) {
  int shift = max(leading_zeros(magnitude) - Format::spare_bits, 0);
  int field = max(int(magnitude >> Format::fraction_bits), 1);
  return {((magnitude << shift) & (Format::unit - 1)) | Format::unit, field - shift - Format::bias};
}

template <class T> unpacked<word_of<T>> unpack(T x) {
  return unpack_bits<format<T>>(magnitude_of(x));
}

/// The encoding nearest to a magnitude, ties to even. The significand's top bit is set, and is
/// worth 2^exponent.
template <class Format, class Word>
typename Format::word round_to_bits(Word significand, int exponent) {
  constexpr int width = width_of<Word>;
  int field = exponent + Format::bias - 1; // The leading one adds the last 1 to it.
  int dropped = width - Format::digits - min(field, 0);
  int shift = min(dropped, width);
  Word kept = significand >> 1 >> (shift - 1);
  Word rest = significand << (width - shift);
  kept += Word((rest | (kept & 1)) > Word(1) << (width - 1));
  auto bits = typename Format::word((Word(max(field, 0)) << Format::fraction_bits) + kept);
  return exponent > Format::bias ? Format::infinity : dropped > width ? 0 : bits;
}

template <class T> T round_and_pack(word_of<T> sign, word_of<T> significand, int exponent) {
  return from_bits<T>(sign | round_to_bits<format<T>>(significand, exponent));
}

/// x * 2^exponent, where x and the result are both normal.
template <class T> T scale_normal(T x, int exponent) {
  return from_bits<T>(to_bits(x) + (word_of<T>(exponent) << format<T>::fraction_bits));
}

/// x * 2^exponent, correctly rounded, for a finite x other than zero.
template <class T> T scale(T x, int exponent) {
  auto parts = unpack(x);
  return round_and_pack<T>(sign_of(x), parts.significand << format<T>::spare_bits,
                           parts.exponent + exponent);
}

/// `value * 2^exponent`, which need not be in T's range.
template <class T> struct scaled {
  T value;
  int exponent;
};

/// |x| with a value in [1, 2), for a finite x other than zero.
template <class T> scaled<T> split_exponent(T x) {
  auto parts = unpack(x);
  return {from_bits<T>(parts.significand - format<T>::unit + to_bits(T(1))), parts.exponent};
}

} // namespace vkk::math
