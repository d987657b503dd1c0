// The integer functions and the conversions, for every integer type.
// RUN: %{compare} %s %t

#include "Inputs/record.cl"

#define FUNCTIONS(T)                                                                               \
  {                                                                                                \
    T##2 a = BITS(T##2, 0), b = BITS(T##2, 1), c = BITS(T##2, 2);                                  \
    EXACT_LANES(abs(a)), EXACT_LANES(abs_diff(a, b)), EXACT_LANES(add_sat(a, b));                  \
    EXACT_LANES(sub_sat(a, b)), EXACT_LANES(mad_sat(a, b, c)), EXACT_LANES(hadd(a, b));            \
    EXACT_LANES(rhadd(a, b)), EXACT_LANES(mul_hi(a, b)), EXACT_LANES(mad_hi(a, b, c));             \
    EXACT_LANES(clz(a)), EXACT_LANES(popcount(a)), EXACT_LANES(rotate(a, b));                      \
    EXACT_LANES(clamp(a, min(b.x, c.x), max(b.x, c.x))), EXACT(max(a.x, b.y));                     \
    EXACT_LANES(select(a, b, c)), EXACT(select(a.x, b.x, c.x)), EXACT_LANES(bitselect(a, b, c));   \
    EXACT_LANES(convert_char2_sat(a)), EXACT_LANES(convert_uint2_sat(a));                          \
    EXACT(convert_long_sat(a.x)), EXACT(convert_ushort(a.x)), EXACT(as_int(convert_float(a.y)));   \
    EXACT(as_int(convert_float_rtz(a.x))), EXACT(as_long(convert_double_rtp(a.x)));                \
  }

TEST(narrow){FUNCTIONS(char) FUNCTIONS(uchar) FUNCTIONS(short) FUNCTIONS(ushort)}

TEST(wide) {
  FUNCTIONS(int)
  FUNCTIONS(uint)
  FUNCTIONS(long)
  FUNCTIONS(ulong)
  EXACT(upsample(BITS(char, 0), BITS(uchar, 1)));
  EXACT_LANES(upsample(BITS(int2, 0), BITS(uint2, 1)));
  EXACT(mad24(BITS(int, 0) >> 8, BITS(int, 1) >> 8, 5));
  EXACT(any(BITS(short4, 0)) + 2 * all(BITS(int3, 1)));
}
