// scanf from a string.
#include "read_number.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <vkk/kernel/device_builtins.h>

namespace vkk::text {
namespace {

struct Field {
  bool IsKept = true;
  int Width = 0, Bytes = 4;
  char Letter = 0;
  /// For `%[`, the first of the letters that it lists, and the bracket after them.
  const char *Set = nullptr, *SetEnd = nullptr;

  bool isFloat() const { return strchr("aefg", Letter | 32) != nullptr; }

  bool takes(unsigned char Found) const {
    if (Letter != '[')
      return Letter == 'c' || !isspace(Found);
    bool IsListed = false, IsNegated = Set[-1] == '^';
    for (const char *At = Set; At != SetEnd; ++At) {
      bool IsRange =
          *At == '-' && At != Set && At + 1 != SetEnd && uint8_t(At[-1]) <= uint8_t(At[1]);
      IsListed |=
          IsRange ? uint8_t(At[-1]) <= Found && Found <= uint8_t(At[1]) : uint8_t(*At) == Found;
    }
    return IsListed != IsNegated;
  }
};

class Scanner {
public:
  Scanner(const char *Text, const char *Format, va_list Places)
      : Start(Text), Next(Text), Format(Format) {
    va_copy(this->Places, Places);
  }

  int run() {
    int Kept = 0;
    while (char Letter = *Format++) {
      if (isspace(Letter)) {
        skipSpaces();
        continue;
      }
      Field Wanted = Letter == '%' ? readField() : Field();
      if (Letter == '%' && !strchr("c[n", Wanted.Letter))
        skipSpaces();
      if (Wanted.Letter == 'n') {
        keep(Wanted, Next - Start);
        continue;
      }
      if (*Next == 0)
        return Kept == 0 ? EOF : Kept;
      bool IsLiteral = Letter != '%' || Wanted.Letter == '%';
      if (!(IsLiteral ? *Next++ == Letter : convert(Wanted)))
        break;
      Kept += !IsLiteral && Wanted.IsKept ? 1 : 0;
    }
    return Kept;
  }

private:
  void skipSpaces() {
    while (isspace(*Next))
      ++Next;
  }

  Field readField() {
    Field Read;
    Read.IsKept = *Format != '*';
    for (Format += Read.IsKept ? 0 : 1; isdigit(*Format); ++Format)
      Read.Width = 10 * Read.Width + *Format - '0';
    for (; *Format != 0 && strchr("hlLjzt", *Format); ++Format)
      Read.Bytes = *Format == 'h' ? Read.Bytes / 2 : 8;
    Read.Letter = *Format++;
    if (Read.Letter == '[') {
      Read.Set = Format + (*Format == '^' ? 1 : 0);
      Read.SetEnd = *Read.Set != 0 ? strchr(Read.Set + 1, ']') : nullptr;
      Format = Read.SetEnd != nullptr ? Read.SetEnd + 1 : Format;
    }
    bool IsText = Read.Letter == 'c' || Read.Letter == 's' || Read.SetEnd != nullptr;
    if (IsText ? Read.Bytes != 4 : Read.Letter == 0 || !strchr("diuoxXaAeEfFgGn%", Read.Letter)) {
      vkk::builtin::fault("sscanf does not know a conversion of its format");
      Format = "";
      Read = {false, 0, 4, 'n'};
    }
    return Read;
  }

  bool convert(const Field &Wanted) {
    return strchr("cs[", Wanted.Letter) ? readLetters(Wanted) : readNumber(Wanted);
  }

  bool readLetters(const Field &Wanted) {
    int Most = Wanted.Width != 0 ? Wanted.Width : Wanted.Letter == 'c' ? 1 : INT32_MAX, Count = 0;
    char *Into = Wanted.IsKept ? va_arg(Places, char *) : nullptr;
    for (; Count < Most && *Next != 0 && Wanted.takes(*Next); ++Count, ++Next)
      if (Wanted.IsKept)
        Into[Count] = *Next;
    if (Wanted.IsKept && Count != 0 && Wanted.Letter != 'c')
      Into[Count] = 0;
    return Count != 0;
  }

  bool readNumber(const Field &Wanted) {
    constexpr int MaxWidth = 127;
    char Cut[MaxWidth + 1], *End = nullptr;
    const char *Digits = Next;
    if (Wanted.Width != 0) {
      int Count = Wanted.Width < MaxWidth ? Wanted.Width : MaxWidth;
      Digits = strncpy(Cut, Next, Count);
      Cut[Count] = 0;
    }
    char Letter = Wanted.Letter;
    unsigned Base = Letter == 'i' ? 0 : Letter == 'o' ? 8 : (Letter | 32) == 'x' ? 16 : 10;
    uint64_t Bits = Wanted.isFloat()
                        ? readFloat(Digits, &End, Wanted.Bytes == 8 ? Double : Single)
                        : readInteger(Digits, &End, Base, Letter == 'd' || Letter == 'i');
    // An exponent that was cut after its sign is not read.
    if (Wanted.Width > MaxWidth && End - Digits > MaxWidth - 3)
      vkk::builtin::fault("sscanf cannot read so long a number where its format gives a width");
    if (End == Digits)
      return false;
    Next += End - Digits;
    keep(Wanted, Bits);
    return true;
  }

  void keep(const Field &Wanted, uint64_t Bits) {
    if (!Wanted.IsKept)
      return;
    void *Into = va_arg(Places, void *);
    switch (Wanted.Bytes) {
    case 1: *static_cast<uint8_t *>(Into) = Bits; break;
    case 2: *static_cast<uint16_t *>(Into) = Bits; break;
    case 4: *static_cast<uint32_t *>(Into) = Bits; break;
    default: *static_cast<uint64_t *>(Into) = Bits; break;
    }
  }

  const char *Start, *Next, *Format;
  va_list Places;
};

} // namespace
} // namespace vkk::text

extern "C" {

int vsscanf(const char *Text, const char *Format, va_list Places) {
  return vkk::text::Scanner(Text, Format, Places).run();
}

int sscanf(const char *Text, const char *Format, ...) {
  va_list Places;
  va_start(Places, Format);
  int Kept = vsscanf(Text, Format, Places);
  va_end(Places);
  return Kept;
}

} // extern "C"
