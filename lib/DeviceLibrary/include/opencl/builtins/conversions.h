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

template <class To, rounding Suffix, bool Saturates, class From> To convert_one(From x) {
  constexpr vkkcc::rounding to_real = mode_of(Suffix, vkkcc::rounding::nearest);
  if constexpr (vkkcc::is_integer<To>() && vkkcc::is_integer<From>()) {
    return Saturates ? saturate<To>(x) : To(x);
  } else if constexpr (vkkcc::is_integer<To>()) {
    // Without `_sat` the result for a value out of range is the device's choice.
    return vkkcc::to_integer<To>(mode_of(Suffix, vkkcc::rounding::zero), widened(x));
  } else if constexpr (sizeof(To) == 2) {
    float odd = vkkcc::to_odd_float(widened(x));
    To nearest = To(odd);
    return vkkcc::redirect(to_real, nearest, vkkcc::compare(odd, float(nearest)));
  } else {
    return vkkcc::to_real<To>(to_real, widened(x));
  }
}

namespace library {

template <class R, rounding Suffix, bool Saturates, class T> R convert(T x) {
  return each_lane<R>([](auto part) { return convert_one<element_of<R>, Suffix, Saturates>(part); }, x);
}

/// The aligned forms leave room for a fourth lane after three.
#define VKK_LOAD(name, stride)                                                                     \
  template <class R, rounding, bool, class T> R name(unsigned long index, T *first) {              \
    constexpr int count = count_of<R>;                                                             \
    return from_lanes<R>([&](int at) { return first[index * (stride) + at]; });                    \
  }
VKK_LOAD(vload, count)
VKK_LOAD(vload_half, count)
VKK_LOAD(vloada_half, count == 3 ? 4 : count)
#undef VKK_LOAD

#define VKK_STORE(name, stride, element)                                                           \
  template <class R, rounding Suffix, bool, class V, class T>                                      \
  R name(V value, unsigned long index, T *first) {                                                 \
    constexpr int count = count_of<V>;                                                             \
    _Pragma("unroll") for (int at = 0; at < count; ++at) first[index * (stride) + at] = element;   \
  }
VKK_STORE(vstore, count, lane(value, at))
VKK_STORE(vstore_half, count, (convert_one<T, Suffix, false>(lane(value, at))))
VKK_STORE(vstorea_half, count == 3 ? 4 : count, (convert_one<T, Suffix, false>(lane(value, at))))
#undef VKK_STORE

} // namespace library
} // namespace vkk::opencl
