// std::to_chars of floats, and std::to_string.
#include "float_text.h"

#include <__charconv/to_chars_floating_point.h>
#include <__charconv/to_chars_integral.h>
#include <string>

namespace vkk::text {
namespace {

constexpr int Shortest = -1;

std::to_chars_result write(char *First, char *Last, uint64_t Bits, FloatFormat Format, char Style,
                           int Precision) {
  FloatText Text(Bits, Format, Style, Precision, false);
  Output Out{First, unsigned(Last - First)};
  if ((Bits & Format.sign()) != 0)
    Out.put('-');
  Text.write(Out);
  if (Out.Length > Out.Room)
    return {Last, std::errc::value_too_large};
  return {First + Out.Length, {}};
}

std::to_chars_result write(char *First, char *Last, float Number, char Style, int Precision) {
  return write(First, Last, __builtin_bit_cast(uint32_t, Number), Single, Style, Precision);
}

std::to_chars_result write(char *First, char *Last, double Number, char Style, int Precision) {
  return write(First, Last, __builtin_bit_cast(uint64_t, Number), Double, Style, Precision);
}

char styleOf(std::chars_format Format) {
  using enum std::chars_format;
  return Format == scientific ? 'e' : Format == fixed ? 'f' : Format == hex ? 'a' : 'g';
}

} // namespace
} // namespace vkk::text

using namespace vkk::text;

_LIBCPP_BEGIN_NAMESPACE_STD

#define DEFINE_FOR_FLOAT(Type, As)                                                                 \
  to_chars_result to_chars(char *First, char *Last, Type Number) {                                 \
    return write(First, Last, As(Number), 0, Shortest);                                            \
  }                                                                                                \
  to_chars_result to_chars(char *First, char *Last, Type Number, chars_format Format) {            \
    return write(First, Last, As(Number), styleOf(Format), Shortest);                              \
  }                                                                                                \
  to_chars_result to_chars(char *First, char *Last, Type Number, chars_format Format,              \
                           int Digits) {                                                           \
    return write(First, Last, As(Number), styleOf(Format),                                         \
                 Digits < 0 && Format != chars_format::hex ? 6 : Digits);                          \
  }                                                                                                \
  string to_string(Type Number) {                                                                  \
    char Text[320];                                                                                \
    return {Text, write(Text, Text + sizeof Text, As(Number), 'f', 6).ptr};                        \
  }

DEFINE_FOR_FLOAT(float, float)
DEFINE_FOR_FLOAT(double, double)
DEFINE_FOR_FLOAT(long double, double)

#define DEFINE_FOR_INTEGER(Type)                                                                   \
  string to_string(Type Number) {                                                                  \
    char Text[20];                                                                                 \
    return {Text, to_chars(Text, Text + sizeof Text, Number).ptr};                                 \
  }

DEFINE_FOR_INTEGER(int)
DEFINE_FOR_INTEGER(unsigned)
DEFINE_FOR_INTEGER(long)
DEFINE_FOR_INTEGER(unsigned long)
DEFINE_FOR_INTEGER(long long)
DEFINE_FOR_INTEGER(unsigned long long)

_LIBCPP_END_NAMESPACE_STD
