// Conversions in each of the four rounding modes, for CUDA and for OpenCL C. Devices round only to
// nearest, so a result is compared with its source, and moved by one step where that is needed.
#pragma once

#include <vkkcc/qualifiers.h>

namespace vkkcc {

enum class rounding { nearest, zero, up, down };

/// Calls `APPLY(suffix, mode, ...)` for each mode.
#define VKKCC_FOR_EACH_ROUNDING(APPLY, ...)                                                        \
  APPLY(_rn, vkkcc::rounding::nearest, __VA_ARGS__)                                                \
  APPLY(_rz, vkkcc::rounding::zero, __VA_ARGS__)                                                   \
  APPLY(_ru, vkkcc::rounding::up, __VA_ARGS__)                                                     \
  APPLY(_rd, vkkcc::rounding::down, __VA_ARGS__)

template <int Bytes> struct unsigned_of;
template <> struct unsigned_of<1> {
  using type = unsigned char;
};
template <> struct unsigned_of<2> {
  using type = unsigned short;
};
template <> struct unsigned_of<4> {
  using type = unsigned;
};
template <> struct unsigned_of<8> {
  using type = unsigned long;
};

template <class To, class From> VKKCC_SHARED To bit_cast(From from) {
  To to;
  __builtin_memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
}

template <class T> VKKCC_SHARED constexpr bool is_integer() { return T(0.5f) == T(0); }

template <class I> VKKCC_SHARED constexpr I greatest() {
  return I(typename unsigned_of<sizeof(I)>::type(-1) >> (I(-1) < I(0) ? 1 : 0));
}
template <class I> VKKCC_SHARED constexpr I least() { return I(~greatest<I>()); }

/// The encoding of a rounded value in that mode, given that of the nearest one. `excess` is
/// positive if the exact value lies above that, and negative if below.
template <class Bits> VKKCC_SHARED Bits redirect_bits(rounding mode, Bits nearest, int excess) {
  bool is_negative = nearest >> (8 * sizeof(Bits) - 1) != 0;
  if (mode == rounding::nearest || excess == 0)
    return nearest;
  bool goes_up = mode == rounding::zero ? is_negative : mode == rounding::up;
  if (goes_up != (excess > 0))
    return nearest;
  return Bits(goes_up == is_negative ? nearest - 1 : nearest + 1);
}

template <class T> VKKCC_SHARED T redirect(rounding mode, T nearest, int excess) {
  using Bits = typename unsigned_of<sizeof(T)>::type;
  return vkkcc::bit_cast<T>(vkkcc::redirect_bits(mode, vkkcc::bit_cast<Bits>(nearest), excess));
}

template <class T> VKKCC_SHARED int compare(T a, T b) { return int(a > b) - int(a < b); }

/// As `redirect` takes it, for a conversion from any type.
template <class From, class Real> VKKCC_SHARED int excess_over(From exact, Real rounded) {
  // One past the greatest integer is a power of two, which the integer's type cannot hold.
  constexpr int bits = 8 * sizeof(From) - (From(-1) < From(0) ? 1 : 0);
  if (is_integer<From>() && rounded >= Real(1ul << (bits - 1)) * 2)
    return -1;
  return vkkcc::compare(exact, From(rounded));
}

/// By bits, since NVIDIA's compiler fails on a comparison with the nearest float.
template <class Real, class I> VKKCC_SHARED Real from_integer(rounding mode, I x) {
  unsigned long size = x < I(0) ? 0 - static_cast<unsigned long>(x) : static_cast<unsigned long>(x);
  int spare = 64 - __builtin_clzl(size | 1) - (sizeof(Real) == 4 ? 24 : 53);
  unsigned long dropped = spare > 0 ? size & ((1ul << spare) - 1) : 0;
  Real inward = Real(size - dropped);
  int excess = int(dropped != 0);
  return vkkcc::redirect(mode, x < I(0) ? -inward : inward, x < I(0) ? -excess : excess);
}

template <class Real, class From> VKKCC_SHARED Real to_real(rounding mode, From x) {
  if (is_integer<From>() && mode != rounding::nearest)
    return vkkcc::from_integer<Real>(mode, x);
  Real nearest = Real(x);
  return vkkcc::redirect(mode, nearest, vkkcc::excess_over(x, nearest));
}

/// Keeps a trace of what it drops in the last bit, so that a second, coarser rounding is right.
template <class From> VKKCC_SHARED float to_odd_float(From x) {
  float nearest = float(x);
  int excess = vkkcc::excess_over(x, nearest);
  unsigned bits = redirect_bits(rounding::zero, vkkcc::bit_cast<unsigned>(nearest), excess);
  return vkkcc::bit_cast<float>(bits | unsigned(excess != 0));
}

#define VKKCC_ROUND(T, f)                                                                          \
  VKKCC_SHARED T to_whole(rounding mode, T x) {                                                    \
    return mode == rounding::nearest ? __builtin_rint##f(x)                                        \
           : mode == rounding::zero  ? __builtin_trunc##f(x)                                       \
           : mode == rounding::up    ? __builtin_ceil##f(x)                                        \
                                     : __builtin_floor##f(x);                                         \
  }
VKKCC_ROUND(float, f)
VKKCC_ROUND(double, )
#undef VKKCC_ROUND

/// Saturates. As on NVIDIA's GPUs, NaN gives the top bit if either type has 64 bits, and else 0.
template <class I, class Real> VKKCC_SHARED I to_integer(rounding mode, Real x) {
  Real whole = vkkcc::to_whole(mode, x);
  if (whole >= Real(greatest<I>()))
    return greatest<I>();
  if (whole <= Real(least<I>()))
    return least<I>();
  constexpr I for_nan = sizeof(I) == 8 || sizeof(Real) == 8 ? I(I(1) << (8 * sizeof(I) - 1)) : 0;
  return __builtin_isnan(whole) ? for_nan : I(whole);
}

} // namespace vkkcc
