// Writes floats as printf and to_chars do.
#pragma once

#include "decimal.h"

#include <stddef.h>

namespace vkk::text {

/// Counts all characters, and stores those that fit.
struct Output {
  char *Start;
  unsigned Room, Length = 0;

  void put(int Letter) {
    if (Length < Room)
      Start[Length] = char(Letter);
    ++Length;
  }

  void repeat(int Letter, int Count) {
    for (; Count > 0; --Count)
      put(Letter);
  }
};

/// A float's digits and their layout, without its sign.
class FloatText {
public:
  /// Style is one of printf's letters, or 0 for the shorter of `f` and `e`. Without a precision,
  /// the digits are the fewest that give the number back.
  FloatText(uint64_t Bits, FloatFormat Format, char Style, int Precision, bool KeepsPoint)
      : Case(Style >= 'A' && Style <= 'Z' ? 'A' - 'a' : 0) {
    uint64_t Magnitude = Bits & (Format.sign() - 1);
    Style = char(Style - Case);
    if (Magnitude >= Format.infinity()) {
      Word =
          Magnitude > Format.infinity() ? 'n' | 'a' << 8 | 'n' << 16 : 'i' | 'n' << 8 | 'f' << 16;
      return;
    }
    Binary Number = unpack(Magnitude, Format);
    if (Style == 'a')
      layOutHexadecimal(Number, Format, Precision);
    else
      layOutDecimal(Number, Magnitude > Format.unit() && Number.Significand == Format.unit(), Style,
                    Precision, KeepsPoint);
    HasPoint = After > 0 || KeepsPoint;
  }

  bool isFinite() const { return Word == 0; }

  int length() const {
    return isFinite() ? Before + int(HasPoint) + After + (Marker != 0 ? 2 + exponentDigits() : 0)
                      : 3;
  }

  void write(Output &Out) const {
    for (int At = 0, Count = length(); At < Count; ++At) {
      int Letter = letterAt(At);
      Out.put(Letter >= 'a' ? Letter + Case : Letter);
    }
  }

private:
  int exponentDigits() const {
    int Size = Exponent < 0 ? -Exponent : Exponent;
    return Size >= 1000 ? 4 : Size >= 100 ? 3 : Size >= 10 || Marker == 'e' ? 2 : 1;
  }

  int letterAt(int At) const {
    if (!isFinite())
      return Word >> 8 * At & 255;
    if (HasPoint && At == Before)
      return '.';
    At -= HasPoint && At > Before ? 1 : 0;
    if (At < Before + After) {
      int Digit = Marker == 'p' ? (At < 16 ? int(Nibbles >> (60 - 4 * At) & 15) : 0)
                                : Value[At + FirstPlace];
      return Digit < 10 ? '0' + Digit : 'a' + Digit - 10;
    }
    At -= Before + After;
    if (At < 2)
      return At == 0 ? Marker : Exponent < 0 ? '-' : '+';
    int Size = Exponent < 0 ? -Exponent : Exponent;
    for (int Later = exponentDigits() + 1 - At; Later > 0; --Later)
      Size /= 10;
    return '0' + Size % 10;
  }

  void layOutHexadecimal(Binary Number, FloatFormat Format, int Precision) {
    Marker = 'p';
    Exponent = Number.Significand != 0 ? Number.Exponent + Format.FractionBits : 0;
    Nibbles = Number.Significand << (60 - Format.FractionBits);
    After = Precision;
    if (Precision < 0) {
      for (After = 0; Nibbles << (4 + 4 * After) != 0;)
        ++After;
    } else if (Precision < 15) {
      uint64_t Last = uint64_t(1) << (60 - 4 * Precision);
      Nibbles = (Nibbles + Last / 2 - ((Nibbles & Last) == 0 ? 1 : 0)) & -Last;
    }
  }

  /// Keeps the first digits, if rounding there stays between the midpoints to the neighbours.
  void shorten(Binary Number, bool IsNearerToLower) {
    // The first 18 digits of each, in units of the last of those of the upper midpoint.
    uint64_t Leading[3];
    bool IsExact[3];
    int Top = 0;
    for (int Which = 0; Which < 3; ++Which) {
      int Quarters = Which == 0 ? 2 : Which == 2 ? 0 : IsNearerToLower ? -1 : -2;
      Value = Decimal({4 * Number.Significand + Quarters, Number.Exponent - 2});
      Top = Which == 0 ? Value.Point : Top;
      Leading[Which] = 0;
      for (int Place = 0; Place < 18; ++Place)
        Leading[Which] = 10 * Leading[Which] + Value[Place - (Top - Value.Point)];
      IsExact[Which] = Value.Count + Top - Value.Point <= 18;
    }
    // A midpoint is read as the even one of its neighbours.
    bool OwnsMidpoints = Number.Significand % 2 == 0;
    uint64_t Most = Leading[0] - (IsExact[0] && !OwnsMidpoints ? 1 : 0);
    uint64_t Least = Leading[1] + (IsExact[1] && OwnsMidpoints ? 0 : 1);
    uint64_t Own = Leading[2];
    int Kept = 18 - (Top - Value.Point);
    for (; (Least + 9) / 10 <= Most / 10; --Kept) {
      Least = (Least + 9) / 10;
      Most /= 10;
      Own /= 10;
    }
    Value.keep(Kept, Own < Least || (Own < Most && Value.roundsUp(Kept)));
  }

  void layOutDecimal(Binary Number, bool IsNearerToLower, char Style, int Precision,
                     bool KeepsZeros) {
    bool IsShortest = Precision < 0 && Number.Significand != 0;
    if (IsShortest) {
      shorten(Number, IsNearerToLower);
      int AsFixed = Value.Point >= Value.Count ? Value.Point
                    : Value.Point > 0          ? Value.Count + 1
                                               : Value.Count + 2 - Value.Point;
      if (Style == 0)
        Style = AsFixed <= Value.Count + (Value.Count > 1 ? 5 : 4) ? 'f' : 'e';
    }
    // A whole number is written with its exact digits, which are no more.
    if (!IsShortest || (Style == 'f' && Value.Point > Value.Count))
      Value = Decimal(Number);
    int Significant = Precision < 0 ? 6 : Precision > 0 ? Precision : 1;
    if (Precision >= 0)
      Value.round(Style == 'f'   ? Value.Point + Precision
                  : Style == 'e' ? Precision + 1
                                 : Significant);
    int Point = Value.Count != 0 ? Value.Point : 1;
    Exponent = Point - 1;
    bool IsGeneral = Style == 'g';
    if (IsGeneral ? Exponent < -4 || Exponent >= Significant : Style == 'e') {
      Marker = 'e';
      Point = 1;
    }
    Before = Point > 1 ? Point : 1;
    FirstPlace = Point - Before;
    After = Precision >= 0 && !IsGeneral ? Precision
            : KeepsZeros                 ? Significant - Point
            : Value.Count > Point        ? Value.Count - Point
                                         : 0;
  }

  Decimal Value;
  uint64_t Nibbles = 0;
  int Case, Word = 0, Marker = 0, Exponent = 0;
  /// Digits on either side of the point, and the place of the first in Value.
  int Before = 1, After = 0, FirstPlace = 0;
  bool HasPoint = false;
};

} // namespace vkk::text
