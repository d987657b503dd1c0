// HIP's operators on vectors, element by element. Each is a template of the most general form, so
// an operator that the program defines for itself is preferred.
#pragma once

#include <vector_types.h>

#include <type_traits>

namespace vkkcc {

/// Of a scalar, the size is 0; other types have none.
template <class T, class = void> struct vector_size {};
template <class T>
struct vector_size<T, typename std::enable_if<std::is_arithmetic<T>::value>::type>
    : std::integral_constant<int, 0> {};

#define VKKCC_SIZE(name, size)                                                                     \
  template <> struct vector_size<name##size> : std::integral_constant<int, size> {};
#define VKKCC_SIZES(name, T)                                                                       \
  VKKCC_SIZE(name, 1) VKKCC_SIZE(name, 2) VKKCC_SIZE(name, 3) VKKCC_SIZE(name, 4)
VKKCC_FOR_EACH_VECTOR(VKKCC_SIZES)
#undef VKKCC_SIZES
#undef VKKCC_SIZE

/// The type of the result, if A and B are one vector type, or a vector and a scalar.
template <class A, class B = A, int SizeA = vector_size<A>::value,
          int SizeB = vector_size<B>::value>
using common_vector =
    typename std::enable_if<std::is_same<A, B>::value ? SizeA != 0 : (SizeA == 0) != (SizeB == 0),
                            typename std::conditional<SizeA != 0, A, B>::type>::type;

template <class V> struct vector_elements {
  static constexpr int size = vector_size<V>::value;
  using element = decltype(V::x);
  element at[size];

  __host__ __device__ vector_elements(V vector) { __builtin_memcpy(at, &vector, sizeof at); }
  __host__ __device__ vector_elements(element scalar) {
    for (element& each : at)
      each = scalar;
  }
  __host__ __device__ V vector() const { return __builtin_bit_cast(V, at); }
};

} // namespace vkkcc

#define VKKCC_BINARY(op)                                                                           \
  template <class A, class B, class V = vkkcc::common_vector<A, B>>                                \
  VKKCC_SHARED V operator op(const A& a, const B& b) {                                             \
    vkkcc::vector_elements<V> left(a), right(b);                                                   \
    for (int i = 0; i < left.size; ++i)                                                            \
      left.at[i] op## = right.at[i];                                                               \
    return left.vector();                                                                          \
  }                                                                                                \
  template <class V, class B, class = vkkcc::common_vector<V>, class = vkkcc::common_vector<V, B>> \
  VKKCC_SHARED V& operator op##=(V & a, const B & b) {                                             \
    return a = operator op<V, B, V>(a, b);                                                         \
  }
VKKCC_BINARY(+)
VKKCC_BINARY(-)
VKKCC_BINARY(*)
VKKCC_BINARY(/)
VKKCC_BINARY(%)
VKKCC_BINARY(&)
VKKCC_BINARY(|)
VKKCC_BINARY(^)
VKKCC_BINARY(<<)
VKKCC_BINARY(>>)
#undef VKKCC_BINARY

#define VKKCC_UNARY(op)                                                                            \
  template <class V, class = vkkcc::common_vector<V>> VKKCC_SHARED V operator op(const V& a) {     \
    vkkcc::vector_elements<V> elements(a);                                                         \
    for (auto& each : elements.at)                                                                 \
      each = op each;                                                                              \
    return elements.vector();                                                                      \
  }
VKKCC_UNARY(-)
VKKCC_UNARY(~)
#undef VKKCC_UNARY

#define VKKCC_STEP(op)                                                                             \
  template <class V, class = vkkcc::common_vector<V>> VKKCC_SHARED V& operator op##op(V & a) {     \
    return a = a op 1;                                                                             \
  }                                                                                                \
  template <class V, class = vkkcc::common_vector<V>> VKKCC_SHARED V operator op##op(V& a, int) {  \
    V old = a;                                                                                     \
    a = a op 1;                                                                                    \
    return old;                                                                                    \
  }
VKKCC_STEP(+)
VKKCC_STEP(-)
#undef VKKCC_STEP

template <class A, class B, class V = vkkcc::common_vector<A, B>>
VKKCC_SHARED bool operator==(const A& a, const B& b) {
  vkkcc::vector_elements<V> left(a), right(b);
  bool equal = true;
  for (int i = 0; i < left.size; ++i)
    equal &= left.at[i] == right.at[i];
  return equal;
}

template <class A, class B, class = vkkcc::common_vector<A, B>>
VKKCC_SHARED bool operator!=(const A& a, const B& b) {
  return !(a == b);
}
