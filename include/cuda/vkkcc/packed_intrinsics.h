// The SIMD intrinsics, which treat a word as two halves or four bytes.
#pragma once

#include <vkkcc/math_min_max.h>

namespace vkkcc {

/// One part of each of two words, widened so that no operation on them overflows.
template <int Count, bool IsSigned> struct packed_parts {
  static constexpr int bits = 32 / Count;
  static constexpr int mask = (1 << bits) - 1;
  static constexpr int greatest = IsSigned ? mask / 2 : mask;

  static VKKCC_DEVICE int part(unsigned word, int index) {
    int plain = int(word >> bits * index) & mask;
    return plain > greatest ? plain - mask - 1 : plain;
  }
  static VKKCC_DEVICE int clamp(int x) {
    return x > greatest ? greatest : x < greatest - mask ? greatest - mask : x;
  }
  static VKKCC_DEVICE int size(int x) { return x < 0 ? -x : x; }
};

} // namespace vkkcc

/// `step` folds the parts `a` and `b` at `i` into `result`.
#define VKKCC_FOLD(name, count, is_signed, step)                                                   \
  VKKCC_DEVICE unsigned __v##name##count(unsigned first, unsigned second = 0) {                    \
    using parts = vkkcc::packed_parts<count, is_signed>;                                           \
    unsigned result = 0;                                                                           \
    _Pragma("unroll") for (int i = 0; i < count; ++i) {                                            \
      __attribute__((unused)) int a = parts::part(first, i), b = parts::part(second, i);           \
      result += step;                                                                              \
    }                                                                                              \
    return result;                                                                                 \
  }
#define VKKCC_FOLDS(name, is_signed, step)                                                         \
  VKKCC_FOLD(name, 2, is_signed, step) VKKCC_FOLD(name, 4, is_signed, step)
#define VKKCC_PACKED(name, is_signed, value)                                                       \
  VKKCC_FOLDS(name, is_signed, unsigned((value) & parts::mask) << parts::bits * i)
#define VKKCC_EITHER_SIGN(name, value)                                                             \
  VKKCC_PACKED(name##s, true, value) VKKCC_PACKED(name##u, false, value)
#define VKKCC_ORDER(name, relation)                                                                \
  VKKCC_EITHER_SIGN(cmp##name, -int(a relation b)) VKKCC_EITHER_SIGN(set##name, int(a relation b))

VKKCC_PACKED(abs, true, parts::size(a))
VKKCC_PACKED(absss, true, parts::clamp(parts::size(a)))
VKKCC_PACKED(neg, true, -a)
VKKCC_PACKED(negss, true, parts::clamp(-a))
VKKCC_PACKED(add, false, a + b)
VKKCC_PACKED(sub, false, a - b)
VKKCC_PACKED(addss, true, parts::clamp(a + b))
VKKCC_PACKED(addus, false, parts::clamp(a + b))
VKKCC_PACKED(subss, true, parts::clamp(a - b))
VKKCC_PACKED(subus, false, parts::clamp(a - b))
VKKCC_PACKED(haddu, false, (a + b) >> 1)
VKKCC_PACKED(cmpeq, false, -int(a == b))
VKKCC_PACKED(cmpne, false, -int(a != b))
VKKCC_PACKED(seteq, false, int(a == b))
VKKCC_PACKED(setne, false, int(a != b))
VKKCC_EITHER_SIGN(avg, (a + b + int(a + b >= 0)) >> 1)
VKKCC_EITHER_SIGN(absdiff, parts::size(a - b))
VKKCC_EITHER_SIGN(max, a > b ? a : b)
VKKCC_EITHER_SIGN(min, a < b ? a : b)
VKKCC_ORDER(lt, <)
VKKCC_ORDER(le, <=)
VKKCC_ORDER(gt, >)
VKKCC_ORDER(ge, >=)
VKKCC_FOLDS(sads, true, parts::size(a - b))
VKKCC_FOLDS(sadu, false, parts::size(a - b))

#undef VKKCC_ORDER
#undef VKKCC_EITHER_SIGN
#undef VKKCC_PACKED
#undef VKKCC_FOLDS
#undef VKKCC_FOLD

// The minima and maxima of dynamic programming.
#define VKKCC_EXTREME(which, T, suffix, pick, add)                                                 \
  VKKCC_DEVICE T __vi##which##3##suffix(T a, T b, T c) { return pick(pick(a, b), c); }             \
  VKKCC_DEVICE T __viadd##which##suffix(T a, T b, T c) { return pick(T(add), c); }
#define VKKCC_RECTIFIED(which, T, suffix, pick, greater)                                           \
  VKKCC_DEVICE T __vi##which##suffix##_relu(T a, T b) { return greater(pick(a, b), T(0)); }        \
  VKKCC_DEVICE T __vi##which##3##suffix##_relu(T a, T b, T c) {                                    \
    return greater(__vi##which##3##suffix(a, b, c), T(0));                                         \
  }                                                                                                \
  VKKCC_DEVICE T __viadd##which##suffix##_relu(T a, T b, T c) {                                    \
    return greater(__viadd##which##suffix(a, b, c), T(0));                                         \
  }
#define VKKCC_OF_WORDS(which, T, suffix)                                                           \
  VKKCC_EXTREME(which, T, suffix, which, unsigned(a) + unsigned(b))                                \
  VKKCC_DEVICE T __vib##which##suffix(T a, T b, bool* is_first) {                                  \
    return *is_first = which(a, b) == a, which(a, b);                                              \
  }
#define VKKCC_OF_HALVES(which, sign)                                                               \
  VKKCC_EXTREME(which, unsigned, _##sign##16x2, __v##which##sign##2, __vadd2(a, b))                \
  VKKCC_DEVICE unsigned __vib##which##_##sign##16x2(unsigned a, unsigned b, bool* high_is_first,   \
                                                    bool* low_is_first) {                          \
    unsigned chosen = __v##which##sign##2(a, b);                                                   \
    *high_is_first = (chosen ^ a) >> 16 == 0;                                                      \
    *low_is_first = (chosen ^ a) << 16 == 0;                                                       \
    return chosen;                                                                                 \
  }
#define VKKCC_EXTREMES(which)                                                                      \
  VKKCC_OF_WORDS(which, int, _s32)                                                                 \
  VKKCC_OF_WORDS(which, unsigned, _u32)                                                            \
  VKKCC_OF_HALVES(which, s)                                                                        \
  VKKCC_OF_HALVES(which, u)                                                                        \
  VKKCC_RECTIFIED(which, int, _s32, which, max)                                                    \
  VKKCC_RECTIFIED(which, unsigned, _s16x2, __v##which##s2, __vmaxs2)
VKKCC_EXTREMES(min)
VKKCC_EXTREMES(max)

#undef VKKCC_EXTREMES
#undef VKKCC_OF_HALVES
#undef VKKCC_OF_WORDS
#undef VKKCC_RECTIFIED
#undef VKKCC_EXTREME
