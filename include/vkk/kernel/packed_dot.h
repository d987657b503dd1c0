// Dot products of four bytes with four others, which many devices do in one instruction.
#pragma once

#include <vkk/kernel/vec.h>

namespace vkk {

/// Each word holds four bytes, of type `A` and `B`: `dot4<std::int8_t>(a, b)`.
template <class A, class B = A> int dot4(unsigned a, unsigned b) {
  static_assert(detail::one_of<A, signed char, unsigned char> &&
                    detail::one_of<B, signed char, unsigned char>,
                "dot4 takes int8_t or uint8_t");
  return builtin::dot4(a, b, detail::signed_integer<A>, detail::signed_integer<B>);
}

template <class A, class B> int dot4(vec<A, 4> a, vec<B, 4> b) {
  return dot4<A, B>(__builtin_bit_cast(unsigned, a), __builtin_bit_cast(unsigned, b));
}

} // namespace vkk
