// The functions in which a vector's lanes meet: geometry, tests, choices and shuffles.
#pragma once

#include <builtins/math.h>

namespace vkk::opencl {

template <class T> auto sum_of_products(T a, T b) {
  auto sum = widened(lane(a, 0)) * widened(lane(b, 0));
#pragma unroll
  for (int index = 1; index < count_of<T>; ++index)
    sum += widened(lane(a, index)) * widened(lane(b, index));
  return sum;
}

/// A power of two by which a vector's squares neither overflow nor vanish.
template <class Real> Real scale_for_squares(Real sum) {
  constexpr bool is_float = sizeof(Real) == 4;
  constexpr Real large = is_float ? 0x1p100 : 0x1p900, step = is_float ? 0x1p90 : 0x1p600;
  return sum > large ? 1 / step : sum < 1 / large ? step : 1;
}

template <class T> auto scaled_squares(T x, auto scale) {
  decltype(scale) sum = 0;
#pragma unroll
  for (int index = 0; index < count_of<T>; ++index)
    sum += (widened(lane(x, index)) * scale) * (widened(lane(x, index)) * scale);
  return sum;
}

template <class T> bool has_top_bit(T x) { return bits_of<T>(x) >> (8 * sizeof(T) - 1) != 0; }

namespace library {

template <class R, class T> R dot(T a, T b) { return R(sum_of_products(a, b)); }

template <class R> R cross(R a, R b) {
  R result = 0;
  result.xyz = a.yzx * b.zxy - a.zxy * b.yzx;
  return result;
}

template <class R, class T> R length(T x) {
  auto scale = scale_for_squares(sum_of_products(x, x));
  return R(scalar::sqrt(scaled_squares(x, scale)) * (1 / scale));
}
template <class R, class T> R distance(T a, T b) { return length<R>(T(a - b)); }

template <class R> R normalize(R x) {
  auto scale = scale_for_squares(sum_of_products(x, x));
  auto squares = scaled_squares(x, scale);
  if (squares == 0)
    return x;
  // Infinite lanes share the whole length.
  if (__builtin_isinf(squares))
    x = each_lane<R>(
        [](auto part) {
          return scalar::copysign(decltype(scale)(__builtin_isinf(part) != 0), widened(part));
        },
        x),
    scale = 1, squares = sum_of_products(x, x);
  return each_lane<R>([&](auto part) { return widened(part) * scale * scalar::rsqrt(squares); }, x);
}

template <class R, class T> R fast_length(T x) { return native::sqrt(sum_of_products(x, x)); }
template <class R, class T> R fast_distance(T a, T b) { return fast_length<R>(T(a - b)); }
template <class R> R fast_normalize(R x) {
  float squares = sum_of_products(x, x);
  return squares == 0 ? x : x * native::rsqrt(squares);
}

template <class R, class T> R any(T x) {
  bool found = false;
#pragma unroll
  for (int index = 0; index < count_of<T>; ++index)
    found |= has_top_bit(lane(x, index));
  return found;
}
template <class R, class T> R all(T x) { return !any<R>(T(~x)); }

template <class R, class Test> R select(R otherwise, R chosen, Test test) {
  return each_lane<R>(
      [](auto a, auto b, auto c) { return (count_of<R> == 1 ? c != 0 : has_top_bit(c)) ? b : a; },
      otherwise, chosen, test);
}

template <class R> R bitselect(R otherwise, R chosen, R mask) {
  using E = element_of<R>;
  auto bits = [](E x) { return vkkcc::bit_cast<bits_of<E>>(x); };
  return each_lane<R>(
      [&](E a, E b, E c) {
        return vkkcc::bit_cast<E>(bits_of<E>((bits(a) & ~bits(c)) | (bits(b) & bits(c))));
      },
      otherwise, chosen, mask);
}

template <class R, class T, class Mask> R shuffle(T x, Mask mask) {
  return each_lane<R>([&](auto from) { return lane(x, int(from % count_of<T>)); }, mask);
}
template <class R, class T, class Mask> R shuffle2(T first, T second, Mask mask) {
  return each_lane<R>(
      [&](auto from) { return lane(from & count_of<T> ? second : first, int(from % count_of<T>)); },
      mask);
}

} // namespace library
} // namespace vkk::opencl
