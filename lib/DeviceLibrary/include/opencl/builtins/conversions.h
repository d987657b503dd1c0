// convert_, vload and vstore. Their suffixes come as template arguments.
#pragma once

#include <builtins/lanes.h>

namespace vkk::opencl {

enum class rounding { usual, rte, rtz, rtp, rtn };

constexpr vkkcc::rounding mode_of(rounding suffix, vkkcc::rounding usual) {
  using enum vkkcc::rounding;
  return suffix == rounding::rte   ? nearest
         : suffix == rounding::rtz ? zero
         : suffix == rounding::rtp ? up
         : suffix == rounding::rtn ? down
                                   : usual;
}

template <class To, class From> To saturate(From x) {
  if (x < 0)
    return long(x) < long(vkkcc::least<To>()) ? vkkcc::least<To>() : To(x);
  return bits_of<long>(x) > bits_of<long>(vkkcc::greatest<To>()) ? vkkcc::greatest<To>() : To(x);
}

// A device without cl_khr_fp16 must still load and store halves, so those functions work on bits.
unsigned nearest_half_bits(unsigned float_bits) __asm__("__vkk_f32_to_f16_bits");

inline float from_half_bits(unsigned bits) {
  unsigned magnitude = bits & 0x7fff;
  unsigned wide = magnitude < 0x400    ? vkkcc::bit_cast<unsigned>(float(magnitude) * 0x1p-24f)
                  : magnitude < 0x7c00 ? (magnitude << 13) + ((127 - 15) << 23)
                                       : magnitude << 13 | 0x7f800000;
  return vkkcc::bit_cast<float>(wide | (bits & 0x8000) << 16);
}

template <rounding Suffix, class From> unsigned short to_half_bits(From x) {
  float odd = vkkcc::to_odd_float(widened(x));
  unsigned short nearest = nearest_half_bits(vkkcc::bit_cast<unsigned>(odd));
  return vkkcc::redirect_bits(mode_of(Suffix, vkkcc::rounding::nearest), nearest,
                              vkkcc::compare(odd, from_half_bits(nearest)));
}

template <class To, rounding Suffix, bool Saturates, class From> To convert_one(From x) {
  if constexpr (vkkcc::is_integer<To>() && vkkcc::is_integer<From>()) {
    return Saturates ? saturate<To>(x) : To(x);
  } else if constexpr (vkkcc::is_integer<To>()) {
    // Without `_sat` the result for a value out of range is the device's choice.
    return vkkcc::to_integer<To>(mode_of(Suffix, vkkcc::rounding::zero), widened(x));
  } else if constexpr (sizeof(To) == 2) {
    return vkkcc::bit_cast<To>(to_half_bits<Suffix>(x));
  } else {
    return vkkcc::to_real<To>(mode_of(Suffix, vkkcc::rounding::nearest), widened(x));
  }
}

namespace library {

template <class R, rounding Suffix, bool Saturates, class T> R convert(T x) {
  return each_lane<R>([](auto part) { return convert_one<element_of<R>, Suffix, Saturates>(part); },
                      x);
}

/// The aligned forms leave room for a fourth lane after three.
#define VKK_LOAD(name, stride, Stored, decode)                                                     \
  template <class R, rounding, bool, class T> R name(unsigned long index, T *first) {              \
    constexpr int count = count_of<R>;                                                             \
    auto *from = (const Stored *)first + index * (stride);                                         \
    return from_lanes<R>([&](int at) { return decode(from[at]); });                                \
  }
VKK_LOAD(vload, count, T, )
VKK_LOAD(vload_half, count, unsigned short, from_half_bits)
VKK_LOAD(vloada_half, count == 3 ? 4 : count, unsigned short, from_half_bits)
#undef VKK_LOAD

#define VKK_STORE(name, stride, Stored, encode)                                                    \
  template <class R, rounding Suffix, bool, class V, class T>                                      \
  R name(V value, unsigned long index, T *first) {                                                 \
    constexpr int count = count_of<V>;                                                             \
    auto *to = (Stored *)first + index * (stride);                                                 \
    _Pragma("unroll") for (int at = 0; at < count; ++at) to[at] = encode(lane(value, at));         \
  }
VKK_STORE(vstore, count, T, )
VKK_STORE(vstore_half, count, unsigned short, to_half_bits<Suffix>)
VKK_STORE(vstorea_half, count == 3 ? 4 : count, unsigned short, to_half_bits<Suffix>)
#undef VKK_STORE

} // namespace library
} // namespace vkk::opencl
