// Exact conversions between binary floats and decimal digits. They use only integers, so they need
// no doubles on the device.
#pragma once

#include <stdint.h>

namespace vkk::text {

struct FloatFormat {
  int FractionBits, ExponentBits;

  constexpr int bias() const { return (1 << (ExponentBits - 1)) - 1; }
  constexpr uint64_t unit() const { return uint64_t(1) << FractionBits; }
  constexpr uint64_t sign() const { return unit() << ExponentBits; }
  constexpr uint64_t infinity() const { return sign() - unit(); }
};

inline constexpr FloatFormat Single{23, 8}, Double{52, 11};

/// A finite number that is not negative, as Significand * 2^Exponent.
struct Binary {
  uint64_t Significand;
  int Exponent;
};

inline Binary unpack(uint64_t Magnitude, FloatFormat Format) {
  int Field = int(Magnitude >> Format.FractionBits);
  uint64_t Fraction = Magnitude & (Format.unit() - 1);
  return {Field != 0 ? Fraction | Format.unit() : Fraction,
          (Field != 0 ? Field : 1) - Format.bias() - Format.FractionBits};
}

/// The number 0.ddd * 10^Point, whose first and last digits are not 0.
struct Decimal {
  /// No double, nor the midpoint of two, has more than 768 digits.
  static constexpr int Capacity = 800;

  Decimal() = default;

  explicit Decimal(Binary Number) {
    for (uint64_t Rest = Number.Significand; Rest != 0; Rest /= 10)
      Digits[First - ++Count] = Rest % 10;
    First -= Count;
    Point = Count;
    scale(Number.Exponent);
  }

  int operator[](int Place) const { return Place >= 0 && Place < Count ? at(Place) : 0; }

  void append(unsigned Digit) {
    if (Count < Capacity)
      at(Count++) = Digit;
    else
      IsCut |= Digit != 0;
  }

  /// By a power of two.
  void scale(int Exponent) {
    trim();
    while (Exponent != 0 && Count != 0) {
      int Step = Exponent > MaxStep ? MaxStep : Exponent < -MaxStep ? -MaxStep : Exponent;
      if (Step > 0)
        multiply(Step);
      else
        divide(-Step);
      trim();
      Exponent -= Step;
    }
  }

  /// To nearest, and a tie to even.
  bool roundsUp(int Kept) const {
    bool IsTie = (*this)[Kept] == 5 && Kept + 1 == Count && !IsCut;
    return IsTie ? (*this)[Kept - 1] % 2 == 1 : (*this)[Kept] >= 5;
  }

  void keep(int Kept, bool Up) {
    if (Kept >= Count)
      return;
    Count = Kept > 0 ? Kept : 0;
    while (Up && Count > 0 && at(Count - 1) == 9)
      --Count;
    if (Up && Count == 0) {
      at(Count++) = 0;
      ++Point;
    }
    if (Up)
      ++at(Count - 1);
    trim();
  }

  void round(int Kept) { keep(Kept, roundsUp(Kept)); }

  /// The nearest float's bits. It changes this number.
  uint64_t pack(FloatFormat Format) {
    trim();
    if (Count == 0 || Point < -330 || Point > 310)
      return Count != 0 && Point > 0 ? Format.infinity() : 0;
    // The number is scaled until its whole part is the significand.
    int Least = 1 - Format.bias() - Format.FractionBits;
    int Exponent = ((Point - 1) * 217706 >> 16) - Format.FractionBits - 1;
    Exponent = Exponent > Least ? Exponent : Least;
    uint64_t Whole = 0;
    for (int Shift = -Exponent;; Exponent -= Shift = -1) {
      scale(Shift);
      Whole = 0;
      for (int Place = 0; Place < Point; ++Place)
        Whole = 10 * Whole + (*this)[Place];
      if (Whole < 2 * Format.unit())
        break;
    }
    if (Exponent - Least >= 2 * Format.bias())
      return Format.infinity();
    return (uint64_t(Exponent - Least) << Format.FractionBits) + Whole + (roundsUp(Point) ? 1 : 0);
  }

  int Count = 0, Point = 0;

private:
  /// Ten times this power of two fits in a word.
  static constexpr int MaxStep = 28, Ring = 1024;

  /// The digits lie in a ring, so that they can grow at both ends.
  uint8_t &at(int Place) { return Digits[(First + Place) & (Ring - 1)]; }
  uint8_t at(int Place) const { return Digits[(First + Place) & (Ring - 1)]; }

  void trim() {
    while (Count > Capacity || (Count > 0 && at(Count - 1) == 0))
      IsCut |= at(--Count) != 0;
  }

  void multiply(int Bits) {
    unsigned Carry = 0;
    int Place = Count - 1;
    for (; Place >= 0 || Carry != 0; --Place) {
      Carry += unsigned((*this)[Place]) << Bits;
      at(Place) = Carry % 10;
      Carry /= 10;
    }
    First += Place + 1;
    Count -= Place + 1;
    Point -= Place + 1;
  }

  void divide(int Bits) {
    unsigned Rest = 0;
    int Written = 0;
    for (int Place = 0; Place < Count || Rest != 0; ++Place) {
      Rest = 10 * Rest + (*this)[Place];
      if (Written != 0 || Rest >> Bits != 0)
        at(Written++) = Rest >> Bits;
      else
        --Point;
      Rest &= (1U << Bits) - 1;
    }
    Count = Written;
  }

  uint8_t Digits[Ring];
  int First = Ring;
  /// Whether digits beyond the capacity were not all 0.
  bool IsCut = false;
};

} // namespace vkk::text
