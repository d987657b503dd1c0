// Numbers from text: strtol, strtod and their families.
#include "read_number.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

namespace vkk::text {
namespace {

/// 36 or more for what is no digit in any base.
unsigned digitOf(char Letter) {
  return isdigit(Letter) ? Letter - '0' : isalpha(Letter) ? (Letter | 32) - 'a' + 10 : 36;
}

/// Returns whether it is a minus.
bool skipSign(const char *&Next) {
  bool IsMinus = *Next == '-';
  Next += IsMinus || *Next == '+' ? 1 : 0;
  return IsMinus;
}

bool skipSpacesAndSign(const char *&Next) {
  while (isspace(*Next))
    ++Next;
  return skipSign(Next);
}

bool startsHexadecimal(const char *Text) { return Text[0] == '0' && (Text[1] | 32) == 'x'; }

/// 0 if there is none.
int readExponent(const char *&Next, char Marker) {
  const char *Digits = Next + 1;
  if ((*Next | 32) != Marker)
    return 0;
  bool IsNegative = skipSign(Digits);
  int Size = 0;
  for (; isdigit(*Digits); Next = ++Digits)
    Size = Size < 100'000 ? 10 * Size + *Digits - '0' : Size;
  return IsNegative ? -Size : Size;
}

/// Returns whether there is a digit.
bool readMagnitude(const char *&Next, Decimal &Into) {
  bool IsHexadecimal = startsHexadecimal(Next) && digitOf(Next[Next[2] == '.' ? 3 : 2]) < 16;
  Next += IsHexadecimal ? 2 : 0;
  bool HasDigit = false, IsAfterPoint = false;
  Binary Number{0, 0};
  for (;; ++Next) {
    if (*Next == '.' && !IsAfterPoint) {
      IsAfterPoint = true;
      continue;
    }
    unsigned Digit = digitOf(*Next);
    if (Digit >= (IsHexadecimal ? 16 : 10))
      break;
    HasDigit = true;
    if (IsHexadecimal) {
      bool IsFull = Number.Significand >> 60 != 0;
      Number.Significand =
          IsFull ? Number.Significand | (Digit != 0) : Number.Significand << 4 | Digit;
      Number.Exponent += (IsFull ? 4 : 0) - (IsAfterPoint ? 4 : 0);
    } else {
      bool Counts = Digit != 0 || Into.Count != 0;
      Into.Point += int(Counts) - int(IsAfterPoint);
      if (Counts)
        Into.append(Digit);
    }
  }
  int Exponent = HasDigit ? readExponent(Next, IsHexadecimal ? 'p' : 'e') : 0;
  if (!IsHexadecimal) {
    Into.Point += Exponent;
    return HasDigit;
  }
  Exponent += Number.Exponent;
  Into = Decimal({Number.Significand, Exponent < -1200  ? -1200
                                      : Exponent > 1200 ? 1200
                                                        : Exponent});
  return true;
}

} // namespace

uint64_t readInteger(const char *Text, char **End, unsigned Base, bool IsSigned) {
  const char *Next = Text;
  bool IsNegative = skipSpacesAndSign(Next);
  if ((Base == 0 || Base == 16) && startsHexadecimal(Next) && digitOf(Next[2]) < 16) {
    Next += 2;
    Base = 16;
  } else if (Base == 0) {
    Base = *Next == '0' ? 8 : 10;
  } else if (Base < 2 || Base > 36) {
    errno = EINVAL;
    return 0;
  }
  if (End != nullptr)
    *End = const_cast<char *>(Text);
  uint64_t Most = IsSigned ? uint64_t(INT64_MAX) + (IsNegative ? 1 : 0) : UINT64_MAX, Number = 0;
  bool Overflows = false;
  for (unsigned Digit; Digit = digitOf(*Next), Digit < Base;) {
    uint64_t Low = uint64_t(uint32_t(Number)) * Base + Digit;
    uint64_t High = (Number >> 32) * Base + (Low >> 32);
    Number = High << 32 | uint32_t(Low);
    Overflows |= High >> 32 != 0 || Number > Most;
    ++Next;
    if (End != nullptr)
      *End = const_cast<char *>(Next);
  }
  if (Overflows)
    errno = ERANGE;
  return Overflows ? Most : IsNegative ? -Number : Number;
}

uint64_t readFloat(const char *Text, char **End, FloatFormat Format) {
  const char *Next = Text;
  uint64_t Bits = skipSpacesAndSign(Next) ? Format.sign() : 0;
  if (strncasecmp(Next, "inf", 3) == 0) {
    Next += strncasecmp(Next, "infinity", 8) == 0 ? 8 : 3;
    Bits |= Format.infinity();
  } else if (strncasecmp(Next, "nan", 3) == 0) {
    Next += 3;
    const char *Payload = Next + 1;
    while (*Next == '(' && (isalnum(*Payload) || *Payload == '_'))
      ++Payload;
    Next = *Next == '(' && *Payload == ')' ? Payload + 1 : Next;
    Bits |= Format.infinity() | Format.unit() / 2;
  } else if (Decimal Number; readMagnitude(Next, Number)) {
    bool IsZero = Number.Count == 0;
    uint64_t Magnitude = Number.pack(Format);
    bool IsExact = Number.Count <= Number.Point && Magnitude != 0;
    if (!IsZero && (Magnitude == Format.infinity() || (Magnitude < Format.unit() && !IsExact)))
      errno = ERANGE;
    Bits |= Magnitude;
  } else {
    Next = Text;
    Bits = 0;
  }
  if (End != nullptr)
    *End = const_cast<char *>(Next);
  return Bits;
}

} // namespace vkk::text

using namespace vkk::text;

extern "C" {

int __vkk_private_errno;

#define DEFINE_READER(Type, Name)                                                                  \
  Type Name(const char *Text, char **End, int Base) noexcept {                                     \
    return static_cast<Type>(readInteger(Text, End, Base, static_cast<Type>(-1) < 0));             \
  }

DEFINE_READER(long, strtol)
DEFINE_READER(long long, strtoll)
DEFINE_READER(intmax_t, strtoimax)
DEFINE_READER(unsigned long, strtoul)
DEFINE_READER(unsigned long long, strtoull)
DEFINE_READER(uintmax_t, strtoumax)

float strtof(const char *Text, char **End) noexcept {
  return __builtin_bit_cast(float, uint32_t(readFloat(Text, End, Single)));
}

double strtod(const char *Text, char **End) noexcept {
  return __builtin_bit_cast(double, readFloat(Text, End, Double));
}

long double strtold(const char *Text, char **End) noexcept { return strtod(Text, End); }
double atof(const char *Text) noexcept { return strtod(Text, nullptr); }
long atol(const char *Text) noexcept { return strtol(Text, nullptr, 10); }
long long atoll(const char *Text) noexcept { return atol(Text); }
int atoi(const char *Text) noexcept { return int(atol(Text)); }

} // extern "C"
