// The Box-Muller transform in fixed point. Integers give the same bits on every device and under
// every compiler option, which a library's logarithm or a contracted product would not.
//
// `Word` has 32 bits for a float and 64 for a double. A number "below 2^k" has k integer bits.
#pragma once

#include <vkk/kernel.h>

namespace vkk::detail {

inline unsigned high_product(unsigned a, unsigned b) {
  return static_cast<unsigned>(static_cast<unsigned_long>(a) * b >> 32);
}

inline unsigned_long high_product(unsigned_long a, unsigned_long b) {
  unsigned_long a_low = a & 0xffffffff, a_high = a >> 32, b_low = b & 0xffffffff, b_high = b >> 32;
  unsigned_long first = a_high * b_low + (a_low * b_low >> 32);
  unsigned_long second = a_low * b_high + (first & 0xffffffff);
  return a_high * b_high + (first >> 32) + (second >> 32);
}

template <class Word> struct normal_transform {
  static constexpr int width = 8 * sizeof(Word);
  static constexpr bool is_wide = width == 64;

  /// The absolute value of a normal deviate, below 2^4, from two uniform fractions.
  static Word magnitude(Word for_radius, Word for_angle) {
    return high_product(root_of_twice(minus_log(for_radius | 1)), quarter_sine(for_angle)) << 1;
  }

  static int leading_zeros(Word nonzero) {
    return is_wide ? __builtin_clzll(nonzero) : __builtin_clz(static_cast<unsigned>(nonzero));
  }

private:
  static consteval Word top(unsigned_long bits) { return static_cast<Word>(bits >> (64 - width)); }

  /// Of a fraction. The result is below 2^6.
  static Word minus_log(Word fraction) {
    int zeros = leading_zeros(fraction);
    Word scaled = fraction << zeros;
    // Factors of 1 + 2^-k bring it to at least 8/9, where the series is short.
    Word logs = 0;
    auto raise = [&](int k, Word log_of_factor) {
      Word larger = scaled + (scaled >> k);
      logs += larger > scaled ? log_of_factor : 0;
      scaled = larger > scaled ? larger : scaled;
    };
    raise(1, top(0x67cc8fb2fe612fca));
    raise(2, top(0x391fef8f35344358));
    raise(3, top(0x1e27076e2af2e5e9));
    Word gap = 0 - scaled, series = 0;
    [&]<int... Term>(sequence<int, Term...>) {
      constexpr int last = sizeof...(Term) + 1;
      ((series = high_product(gap, Word(~Word(0) / (last - Term) + series))), ...);
    }(indices<is_wide ? 17 : 8>());
    // The constant is ln 2.
    return Word(zeros) * (top(0xb17217f7d1cf79ab) >> 6) +
           ((logs + gap + high_product(gap, series)) >> 6);
  }

  /// Of a number below 2^6. The result is below 2^4.
  static Word root_of_twice(Word half_square) {
    // As a number below 2^8 the square is `half_square / 2`; `scaled` is that times 4^shift.
    int shift = (leading_zeros(half_square | 1) + 1) / 2;
    Word scaled = shift == 0 ? half_square >> 1 : half_square << (2 * shift - 1);
    // Newton's method for 1 / sqrt(scaled), which is below 2^2, from a line that is within 9%.
    Word inverse = top(0x8866666666666666) - high_product(scaled, top(0x4e00000000000000));
    auto refine = [&] {
      Word square = high_product(high_product(scaled, inverse) << 1, inverse) << 1;
      inverse = high_product(inverse, Word(top(0xc000000000000000) - square)) << 1;
    };
    [&]<int... Round>(sequence<int, Round...>) {
      ((void(Round), refine()), ...);
    }(indices<is_wide ? 5 : 4>());
    return high_product(scaled, inverse) << 1 >> shift << 1;
  }

  static consteval Word inverse_factorial(int n) {
    Word result = top(unsigned_long(1) << 63);
    for (; n > 1; --n)
      result /= static_cast<Word>(n);
    return result;
  }

  /// The sine of a fraction of a quarter turn. The result is below 2^1.
  static Word quarter_sine(Word fraction) {
    // The constant is π/2, below 2^1.
    Word angle = high_product(fraction, top(0xc90fdaa22168c234));
    Word square = high_product(angle, angle), series = 0;
    [&]<int... Term>(sequence<int, Term...>) {
      constexpr int last = 2 * sizeof...(Term) - 1;
      ((series = inverse_factorial(last - 2 * Term) - (high_product(square, series) << 2)), ...);
    }(indices<is_wide ? 11 : 7>());
    return high_product(angle, series) << 1;
  }
};

} // namespace vkk::detail
