// The functions on integers, and those that serve both integers and floats.
#pragma once

#include <builtins/conversions.h>
#include <vkkcc/wide_product.h>

namespace vkk::opencl {

template <class T> bits_of<T> distance_between(T a, T b) {
  return a > b ? bits_of<T>(a) - bits_of<T>(b) : bits_of<T>(b) - bits_of<T>(a);
}

template <class T> T saturated_sum(T a, T b) {
  T sum = T(bits_of<T>(a) + bits_of<T>(b));
  return (sum < a) == (b < 0) ? sum : b < 0 ? vkkcc::least<T>() : vkkcc::greatest<T>();
}

template <class T> T saturated_difference(T a, T b) {
  T difference = T(bits_of<T>(a) - bits_of<T>(b));
  return (difference > a) == (b < 0) ? difference
         : b < 0                     ? vkkcc::greatest<T>()
                                     : vkkcc::least<T>();
}

/// The sum is made in two halves, and fits if the upper one only continues the lower one's sign.
template <class T> T saturated_mad(T a, T b, T c) {
  using Bits = bits_of<T>;
  Bits low = Bits(bits_of<long>(a) * bits_of<long>(b) + bits_of<long>(c));
  T high = T(Bits(vkkcc::high_product(a, b)) + Bits(low < Bits(c)) - Bits(c < 0));
  if (high == T(T(low) < 0 ? -1 : 0))
    return T(low);
  return high < 0 ? vkkcc::least<T>() : vkkcc::greatest<T>();
}

template <class T> T rotated(T x, T by) {
  constexpr unsigned last = 8 * sizeof(T) - 1;
  return T(bits_of<T>(x) << (by & last) | bits_of<T>(x) >> (-unsigned(by) & last));
}

namespace library {

VKK_LANEWISE(abs, (auto x), distance_between(x, decltype(x)(0)))
VKK_LANEWISE(abs_diff, (auto a, auto b), distance_between(a, b))
VKK_LANEWISE(add_sat, (E a, E b), saturated_sum(a, b))
VKK_LANEWISE(sub_sat, (E a, E b), saturated_difference(a, b))
VKK_LANEWISE(mad_sat, (E a, E b, E c), saturated_mad(a, b, c))
VKK_LANEWISE(hadd, (E a, E b), (a & b) + ((a ^ b) >> 1))
VKK_LANEWISE(rhadd, (E a, E b), (a | b) - ((a ^ b) >> 1))
VKK_LANEWISE(mul_hi, (E a, E b), vkkcc::high_product(a, b))
VKK_LANEWISE(mad_hi, (E a, E b, E c), bits_of<E>(vkkcc::high_product(a, b)) + c)
VKK_LANEWISE(mul24, (unsigned a, unsigned b), a *b)
VKK_LANEWISE(mad24, (unsigned a, unsigned b, unsigned c), a *b + c)
VKK_LANEWISE(clz, (bits_of<E> x), __builtin_clzg(x, int(8 * sizeof x)))
VKK_LANEWISE(ctz, (bits_of<E> x), __builtin_ctzg(x, int(8 * sizeof x)))
VKK_LANEWISE(popcount, (bits_of<E> x), __builtin_popcountg(x))
VKK_LANEWISE(rotate, (E x, E by), rotated(x, by))
VKK_LANEWISE(upsample, (bits_of<E> high, bits_of<E> low), high << 4 * sizeof(E) | low)

VKK_LANEWISE(min, (E a, E b), __builtin_elementwise_min(a, b))
VKK_LANEWISE(max, (E a, E b), __builtin_elementwise_max(a, b))
VKK_LANEWISE(clamp, (E x, E low, E high),
             __builtin_elementwise_min(__builtin_elementwise_max(x, low), high))

} // namespace library
} // namespace vkk::opencl
