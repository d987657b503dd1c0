// `vec<T, N>`: a short vector whose arithmetic works lane by lane.
#pragma once

#include <vkk/common/half.h>
#include <vkk/kernel/mapping.h>

namespace vkk {

template <class T, int N> struct vec;

namespace detail {

template <class T, int N> struct vec_lanes {
  T lanes[N];
};
template <class T> struct vec_lanes<T, 1> {
  T x;
};
template <class T> struct vec_lanes<T, 2> {
  T x, y;
};
template <class T> struct vec_lanes<T, 3> {
  T x, y, z;
};
template <class T> struct vec_lanes<T, 4> {
  T x, y, z, w;
};

/// 0 for anything but a vec.
template <class T> inline constexpr int lane_count = 0;
template <class T, int N> inline constexpr int lane_count<vec<T, N>> = N;

/// A scalar stands for every lane.
template <int Lane, class T> constexpr auto& lane(T& value) {
  constexpr int count = lane_count<remove_const<T>>;
  if constexpr (count == 0)
    return value;
  else if constexpr (count > 4)
    return value.lanes[Lane];
  else if constexpr (Lane == 0)
    return value.x;
  else if constexpr (Lane == 1)
    return value.y;
  else if constexpr (Lane == 2)
    return value.z;
  else
    return value.w;
}

template <int Lane, class Function, class... Operand>
constexpr auto apply_to_lane(Function function, const Operand&... operand) {
  return function(lane<Lane>(operand)...);
}

template <class Function, int... Lane, class... Operand>
constexpr auto apply_to_lanes(sequence<int, Lane...>, Function function,
                              const Operand&... operand) {
  using result = decltype(apply_to_lane<0>(function, operand...));
  return vec<result, sizeof...(Lane)>{apply_to_lane<Lane>(function, operand...)...};
}

/// `function(operand...)`, lane by lane if any operand is a vec.
template <class Function, class... Operand>
constexpr auto lanewise(Function function, const Operand&... operand) {
  constexpr int count = (lane_count<Operand> | ...);
  static_assert(((lane_count<Operand> == 0 || lane_count<Operand> == count) && ...),
                "the vecs have different numbers of lanes");
  if constexpr (count == 0)
    return function(operand...);
  else
    return apply_to_lanes(indices<count>(), function, operand...);
}

/// A scalar that may meet lanes of type `T`. A fraction would be lost on integer lanes.
template <class Scalar, class T>
concept scalar_for = index_like<Scalar> || (number_like<Scalar> && !integer<T>);

template <class Operand, class T, int N>
concept operand_for = one_of<Operand, vec<T, N>> || scalar_for<Operand, T>;

} // namespace detail

/// N scalars with no padding, aligned to their whole size when N is a power of two. Up to four
/// lanes are also named `x`, `y`, `z` and `w`.
template <class T, int N>
struct alignas((N & (N - 1)) == 0 ? N * sizeof(T) : alignof(T)) vec : detail::vec_lanes<T, N> {
  static_assert(detail::number<T> && N >= 1, "a vec holds one or more numbers");
  using value_type = T;

  vec() = default;

  template <detail::number_like First, detail::number_like... Rest>
    requires(1 + sizeof...(Rest) == N)
  constexpr explicit(N == 1) vec(First first, Rest... rest)
      : detail::vec_lanes<T, N>{static_cast<T>(first), static_cast<T>(rest)...} {}

  /// The same value in every lane.
  constexpr explicit vec(T value)
    requires(N > 1)
      : vec(detail::indices<N>(), value) {}

  template <class U>
  constexpr explicit vec(const vec<U, N>& other) : vec(detail::indices<N>(), other) {}

  static constexpr int size() { return N; }

  template <detail::index_like Index> constexpr T& operator[](Index index) {
    return select(*this, detail::checked_index(index, N), detail::indices<N>());
  }
  template <detail::index_like Index> constexpr const T& operator[](Index index) const {
    return select(*this, detail::checked_index(index, N), detail::indices<N>());
  }

private:
  template <int... Lane, class Source>
  constexpr vec(detail::sequence<int, Lane...>, const Source& source)
      : detail::vec_lanes<T, N>{static_cast<T>(detail::lane<Lane>(source))...} {}

  template <class Self, int... Lane>
  static constexpr auto& select(Self& self, index_t index, detail::sequence<int, Lane...>) {
    using pointer = decltype(&detail::lane<0>(self));
    if (__builtin_is_constant_evaluated()) {
      pointer lanes[] = {&detail::lane<Lane>(self)...};
      return *lanes[index];
    }
    return reinterpret_cast<pointer>(&self)[index];
  }
};

template <class T, class... Rest> vec(T, T, Rest...) -> vec<T, 2 + sizeof...(Rest)>;

// A scalar operand takes the lanes' type first, so `v * 0.5` on floats needs no doubles. Lanes of
// `half` or `bfloat16` compute as `float`, and each result is rounded.
#define VKK_VEC_OPERATOR(op)                                                                       \
  template <class T, int N, detail::operand_for<T, N> Right>                                       \
  constexpr vec<T, N> operator op(const vec<T, N>& left, const Right & right) {                    \
    using wide = decltype(+T());                                                                   \
    return detail::lanewise([](wide a, auto b) { return T(a op static_cast<wide>(b)); }, left,     \
                            right);                                                                \
  }                                                                                                \
  template <class T, int N, detail::scalar_for<T> Left>                                            \
  constexpr vec<T, N> operator op(const Left & left, const vec<T, N>& right) {                     \
    using wide = decltype(+T());                                                                   \
    return detail::lanewise([](auto a, wide b) { return T(static_cast<wide>(a) op b); }, left,     \
                            right);                                                                \
  }                                                                                                \
  template <class T, int N, detail::operand_for<T, N> Right>                                       \
  constexpr vec<T, N>& operator op##=(vec<T, N>& left, const Right & right) {                      \
    return left = left op right;                                                                   \
  }

VKK_VEC_OPERATOR(+)
VKK_VEC_OPERATOR(-)
VKK_VEC_OPERATOR(*)
VKK_VEC_OPERATOR(/)
VKK_VEC_OPERATOR(%)
VKK_VEC_OPERATOR(&)
VKK_VEC_OPERATOR(|)
VKK_VEC_OPERATOR(^)
VKK_VEC_OPERATOR(<<)
VKK_VEC_OPERATOR(>>)
#undef VKK_VEC_OPERATOR

template <class T, int N> constexpr vec<T, N> operator+(const vec<T, N>& value) { return value; }

template <class T, int N> constexpr vec<T, N> operator-(const vec<T, N>& value) {
  return detail::lanewise([](T a) { return T(-a); }, value);
}

template <class T, int N> constexpr vec<T, N> operator~(const vec<T, N>& value) {
  if constexpr (detail::one_of<T, bool>)
    return detail::lanewise([](T a) { return !a; }, value);
  else
    return detail::lanewise([](T a) { return T(~a); }, value);
}

/// Whether all lanes are equal.
template <class T, int N> constexpr bool operator==(const vec<T, N>& a, const vec<T, N>& b) {
  return [&]<int... Lane>(detail::sequence<int, Lane...>) {
    return ((detail::lane<Lane>(a) == detail::lane<Lane>(b)) && ...);
  }(detail::indices<N>());
}

/// Adds from the first lane to the last. Narrow lanes are promoted, as in C++.
template <class T, int N> constexpr auto sum(const vec<T, N>& value) {
  return [&]<int... Lane>(detail::sequence<int, Lane...>) {
    return (... + +detail::lane<Lane>(value));
  }(detail::indices<N>());
}

template <class T, int N> constexpr auto dot(const vec<T, N>& a, const vec<T, N>& b) {
  return sum(detail::lanewise([](T x, T y) { return x * y; }, a, b));
}

} // namespace vkk
