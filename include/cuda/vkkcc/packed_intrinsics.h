// The SIMD intrinsics, which treat a word as two halves or four bytes.
#pragma once

#include <vkkcc/math_min_max.h>

namespace vkkcc {

/// Works on all the parts of a word at once. Their top bits are handled apart, so that no carry
/// crosses from one part into the next.
template <int Count, bool IsSigned> struct packed_parts {
  static constexpr int bits = 32 / Count;
  static constexpr unsigned mask = (1u << bits) - 1;
  static constexpr unsigned ones = ~0u / mask, tops = ones << (bits - 1);
  /// Flipping these bits gives unsigned parts that are in the same order.
  static constexpr unsigned bias = IsSigned ? tops : 0;

  // A flag is a part's top bit.
  static VKKCC_DEVICE unsigned as_ones(unsigned flags) { return (flags & tops) >> (bits - 1); }
  static VKKCC_DEVICE unsigned as_masks(unsigned flags) { return as_ones(flags) * mask; }
  static VKKCC_DEVICE unsigned choose(unsigned flags, unsigned a, unsigned b) {
    return b ^ ((a ^ b) & as_masks(flags));
  }

  static VKKCC_DEVICE unsigned add(unsigned a, unsigned b) {
    return ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops);
  }
  static VKKCC_DEVICE unsigned subtract(unsigned a, unsigned b) {
    return ((a | tops) - (b & ~tops)) ^ (~(a ^ b) & tops);
  }
  static VKKCC_DEVICE unsigned mean_down(unsigned a, unsigned b) {
    return (((a ^ bias) & (b ^ bias)) + (((a ^ b) & ~ones) >> 1)) ^ bias;
  }
  /// Halves round away from zero.
  static VKKCC_DEVICE unsigned mean(unsigned a, unsigned b) {
    unsigned lower = mean_down(a, b);
    return lower + ((a ^ b) & as_ones(IsSigned ? ~lower : tops));
  }

  static VKKCC_DEVICE unsigned greater(unsigned a, unsigned b) { return mean_down(a, ~b) ^ bias; }
  static VKKCC_DEVICE unsigned differ(unsigned a, unsigned b) {
    return (((a ^ b) & ~tops) + ~tops) | (a ^ b);
  }
  static VKKCC_DEVICE unsigned larger(unsigned a, unsigned b) {
    return choose(greater(a, b), a, b);
  }
  static VKKCC_DEVICE unsigned smaller(unsigned a, unsigned b) { return a ^ b ^ larger(a, b); }
  static VKKCC_DEVICE unsigned distance(unsigned a, unsigned b) {
    return (larger(a, b) ^ bias) - (smaller(a, b) ^ bias);
  }

  /// A signed result that overflows becomes the limit on the side of `a`.
  static VKKCC_DEVICE unsigned limited(unsigned result, unsigned a, unsigned may_overflow) {
    return choose(may_overflow & (a ^ result), ~tops + as_ones(a), result);
  }
  static VKKCC_DEVICE unsigned total(unsigned parts) {
    if (Count == 4)
      parts = (parts & 0x00ff00ff) + (parts >> 8 & 0x00ff00ff);
    return (parts & 0xffff) + (parts >> 16);
  }
};

} // namespace vkkcc

#define VKKCC_OF_PARTS(name, count, is_signed, value)                                              \
  VKKCC_DEVICE unsigned __v##name##count(unsigned a, __attribute__((unused)) unsigned b = 0) {     \
    using parts = vkkcc::packed_parts<count, is_signed>;                                           \
    return value;                                                                                  \
  }
#define VKKCC_PACKED(name, is_signed, value)                                                       \
  VKKCC_OF_PARTS(name, 2, is_signed, value) VKKCC_OF_PARTS(name, 4, is_signed, value)
#define VKKCC_EITHER_SIGN(name, value)                                                             \
  VKKCC_PACKED(name##s, true, value) VKKCC_PACKED(name##u, false, value)
#define VKKCC_ORDER(name, flags)                                                                   \
  VKKCC_EITHER_SIGN(cmp##name, parts::as_masks(flags))                                             \
  VKKCC_EITHER_SIGN(set##name, parts::as_ones(flags))

VKKCC_PACKED(abs, true, parts::distance(a, 0))
VKKCC_PACKED(absss, true, parts::distance(a, 0) - parts::as_ones(parts::distance(a, 0)))
VKKCC_PACKED(neg, true, parts::subtract(0, a))
VKKCC_PACKED(negss, true, parts::limited(parts::subtract(0, a), 0, a))
VKKCC_PACKED(add, false, parts::add(a, b))
VKKCC_PACKED(sub, false, parts::subtract(a, b))
VKKCC_PACKED(addss, true, parts::limited(parts::add(a, b), a, ~(a ^ b)))
VKKCC_PACKED(addus, false, parts::add(a, b) | parts::as_masks(parts::mean_down(a, b)))
VKKCC_PACKED(subss, true, parts::limited(parts::subtract(a, b), a, a ^ b))
VKKCC_PACKED(subus, false, parts::larger(a, b) - b)
VKKCC_PACKED(haddu, false, parts::mean_down(a, b))
VKKCC_PACKED(cmpeq, false, parts::as_masks(~parts::differ(a, b)))
VKKCC_PACKED(cmpne, false, parts::as_masks(parts::differ(a, b)))
VKKCC_PACKED(seteq, false, parts::as_ones(~parts::differ(a, b)))
VKKCC_PACKED(setne, false, parts::as_ones(parts::differ(a, b)))
VKKCC_EITHER_SIGN(avg, parts::mean(a, b))
VKKCC_EITHER_SIGN(absdiff, parts::distance(a, b))
VKKCC_EITHER_SIGN(max, parts::larger(a, b))
VKKCC_EITHER_SIGN(min, parts::smaller(a, b))
VKKCC_EITHER_SIGN(sad, parts::total(parts::distance(a, b)))
VKKCC_ORDER(lt, parts::greater(b, a))
VKKCC_ORDER(le, ~parts::greater(a, b))
VKKCC_ORDER(gt, parts::greater(a, b))
VKKCC_ORDER(ge, ~parts::greater(b, a))

#undef VKKCC_ORDER
#undef VKKCC_EITHER_SIGN
#undef VKKCC_PACKED
#undef VKKCC_OF_PARTS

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
