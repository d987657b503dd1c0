// printf into a string.
#include "float_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <vkk/kernel/device_builtins.h>

namespace vkk::text {
namespace {

struct Conversion {
  bool ToLeft = false, WithZeros = false, IsAlternate = false;
  char PlusSign = 0, Letter = 0;
  int Width = 0, Precision = -1, Bits = 32;
};

class Formatter {
public:
  Formatter(Output &Out, const char *Format, va_list Values) : Out(Out), Next(Format) {
    va_copy(this->Values, Values);
  }

  void run() {
    while (char Letter = *Next++) {
      if (Letter != '%' || (*Next == '%' && *Next++))
        Out.put(Letter);
      else if (!convert(readConversion()))
        return vkk::builtin::fault("snprintf does not know a conversion of its format");
    }
  }

private:
  int readNumber() {
    if (*Next == '*') {
      ++Next;
      return va_arg(Values, int);
    }
    int Number = 0;
    while (*Next >= '0' && *Next <= '9')
      Number = 10 * Number + *Next++ - '0';
    return Number;
  }

  Conversion readConversion() {
    Conversion How;
    for (char Flag;
         Flag = *Next, Flag == '-' || Flag == '0' || Flag == '#' || Flag == '+' || Flag == ' ';
         ++Next) {
      How.ToLeft |= Flag == '-';
      How.WithZeros |= Flag == '0';
      How.IsAlternate |= Flag == '#';
      if (Flag == '+' || (Flag == ' ' && How.PlusSign == 0))
        How.PlusSign = Flag;
    }
    How.Width = readNumber();
    if (How.Width < 0) {
      How.ToLeft = true;
      How.Width = -How.Width;
    }
    if (*Next == '.') {
      ++Next;
      How.Precision = readNumber();
    }
    for (char Size; Size = *Next,
                    Size == 'h' || (Size | 32) == 'l' || Size == 'j' || Size == 'z' || Size == 't';
         ++Next)
      How.Bits = Size == 'h' ? How.Bits / 2 : 64;
    How.Letter = *Next++;
    return How;
  }

  /// Writes all that comes before a body of Length letters, and returns the spaces that come after.
  /// Radix is the letter of a prefix such as 0x.
  int open(const Conversion &How, char Sign, char Radix, int Length, bool MayFill) {
    int Spare = How.Width - Length - (Sign != 0 ? 1 : 0) - (Radix != 0 ? 2 : 0);
    bool Fills = How.WithZeros && MayFill && !How.ToLeft;
    Out.repeat(' ', Fills || How.ToLeft ? 0 : Spare);
    if (Sign != 0)
      Out.put(Sign);
    if (Radix != 0) {
      Out.put('0');
      Out.put(Radix);
    }
    Out.repeat('0', Fills ? Spare : 0);
    return How.ToLeft ? Spare : 0;
  }

  int writeInteger(const Conversion &How) {
    bool IsPointer = How.Letter == 'p', IsSigned = How.Letter == 'd' || How.Letter == 'i';
    int Unused = IsPointer ? 0 : 64 - How.Bits;
    uint64_t Number = (Unused == 0 ? va_arg(Values, uint64_t) : va_arg(Values, unsigned)) << Unused;
    bool IsNegative = IsSigned && int64_t(Number) < 0;
    Number = (IsNegative ? -Number : Number) >> Unused;
    unsigned DigitBits = How.Letter == 'o' ? 3 : IsSigned || How.Letter == 'u' ? 0 : 4;
    char Digits[22];
    int Count = 0;
    for (; Number != 0; Number = DigitBits != 0 ? Number >> DigitBits : Number / 10) {
      unsigned Digit = DigitBits != 0 ? Number & ((1 << DigitBits) - 1) : Number % 10;
      Digits[Count++] =
          char(Digit < 10 ? '0' + Digit : (How.Letter == 'X' ? 'A' : 'a') + Digit - 10);
    }
    int Zeros = (How.Precision < 0 ? 1 : How.Precision) - Count;
    Zeros = Zeros > 0 ? Zeros : How.IsAlternate && DigitBits == 3 ? 1 : 0;
    char Radix = IsPointer                                         ? 'x'
                 : How.IsAlternate && DigitBits == 4 && Count != 0 ? How.Letter
                                                                   : '\0';
    int Spaces = open(How,
                      IsNegative ? '-'
                      : IsSigned ? How.PlusSign
                                 : '\0',
                      Radix, Zeros + Count, How.Precision < 0);
    Out.repeat('0', Zeros);
    while (Count > 0)
      Out.put(Digits[--Count]);
    return Spaces;
  }

  int writeFloat(const Conversion &How) {
    auto Bits = va_arg(Values, uint64_t);
    bool IsHexadecimal = (How.Letter | 32) == 'a';
    FloatText Text(Bits, Double, How.Letter,
                   How.Precision < 0 && !IsHexadecimal ? 6 : How.Precision, How.IsAlternate);
    char Radix = IsHexadecimal && Text.isFinite() ? char(How.Letter + 'x' - 'a') : '\0';
    int Spaces =
        open(How, int64_t(Bits) < 0 ? '-' : How.PlusSign, Radix, Text.length(), Text.isFinite());
    Text.write(Out);
    return Spaces;
  }

  int writeText(const Conversion &How) {
    const char *Text = How.Letter == 's' ? va_arg(Values, const char *) : nullptr;
    int Length = How.Letter == 's' ? int(strnlen(Text, unsigned(How.Precision))) : 1;
    int Spaces = open(How, 0, 0, Length, false);
    for (int At = 0; At < Length; ++At)
      Out.put(How.Letter == 's' ? Text[At] : va_arg(Values, int));
    return Spaces;
  }

  bool convert(const Conversion &How) {
    int Spaces = 0;
    switch (How.Letter) {
    case 'd':
    case 'i':
    case 'u':
    case 'o':
    case 'x':
    case 'X':
    case 'p': Spaces = writeInteger(How); break;
    case 'a':
    case 'A':
    case 'e':
    case 'E':
    case 'f':
    case 'F':
    case 'g':
    case 'G': Spaces = writeFloat(How); break;
    case 'c':
    case 's': Spaces = writeText(How); break;
    default: return false;
    }
    Out.repeat(' ', Spaces);
    return true;
  }

  Output &Out;
  const char *Next;
  va_list Values;
};

} // namespace
} // namespace vkk::text

extern "C" {

int vsnprintf(char *Into, size_t Size, const char *Format, va_list Values) {
  vkk::text::Output Out{Into, Size > INT32_MAX ? INT32_MAX : unsigned(Size)};
  vkk::text::Formatter(Out, Format, Values).run();
  if (Size != 0)
    Into[Out.Length < Out.Room ? Out.Length : Out.Room - 1] = 0;
  return int(Out.Length);
}

int vsprintf(char *Into, const char *Format, va_list Values) {
  return vsnprintf(Into, INT32_MAX, Format, Values);
}

int snprintf(char *Into, size_t Size, const char *Format, ...) {
  va_list Values;
  va_start(Values, Format);
  int Length = vsnprintf(Into, Size, Format, Values);
  va_end(Values);
  return Length;
}

int sprintf(char *Into, const char *Format, ...) {
  va_list Values;
  va_start(Values, Format);
  int Length = vsprintf(Into, Format, Values);
  va_end(Values);
  return Length;
}

} // extern "C"
