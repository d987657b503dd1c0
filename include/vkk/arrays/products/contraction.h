// A sum of products over labelled axes, as a broadcast product under a reduction. The compiler
// recognizes that form, however it was written.
#pragma once

#include <vkk/arrays/products/subscripts.h>
#include <vkk/kernel.h>

namespace vkk::detail {

template <class T> struct real_part_of {
  using type = T;
};
template <complex_like T> struct real_part_of<T> {
  using type = typename T::value_type;
};

/// The type in which real numbers are multiplied and summed: at least 32 bits wide, but for masks.
template <class A, class B> auto real_product() {
  if constexpr (one_of<A, bool> && one_of<B, bool>)
    return false;
  else if constexpr (native_half<A>)
    return real_product<float, B>();
  else if constexpr (native_half<B>)
    return real_product<A, float>();
  else if constexpr (mixes_signs<A, B> && sizeof(A() * B()) == 4)
    return conditional<signed_integer<A> || signed_integer<B>, signed_long, unsigned>();
  else
    return A() * B();
}

template <class T, class Real> struct with_real_part {
  using type = Real;
};
template <template <class> class Complex, class Old, class Real>
  requires complex_like<Complex<Old>>
struct with_real_part<Complex<Old>, Real> {
  using type = Complex<Real>;
};

/// What an element of type `T` becomes before it is multiplied by an `Other`.
template <class T, class Other>
using factor_type =
    typename with_real_part<T, decltype(real_product<typename real_part_of<T>::type,
                                                     typename real_part_of<Other>::type>())>::type;

struct multiply_factors {
  template <class A, class B> auto operator()(const A& a, const B& b) const {
    // As in NumPy, and unlike std::complex, it does not try to turn a NaN back into an infinity.
    if constexpr (complex_like<A> && complex_like<B>)
      return A(a.real() * b.real() - a.imag() * b.imag(),
               a.real() * b.imag() + a.imag() * b.real());
    else
      return multiply_elements()(a, b);
  }
};

/// Unlike `sum`, it keeps its terms' type. So integers wrap, and masks give a mask.
template <class T> struct sum_of_terms : plain_reduction<T> {
  static constexpr bool adds_reals = !integer<T>;

  static T identity() { return T(); }
  static T combine(const T& a, const T& b) {
    return static_cast<T>(wrapping<add_operator>()(a, b));
  }
};

/// Gives an array whose axes are `From` the axes `To`. A repeated label walks a diagonal.
template <labels From, labels To> struct relabel_axes {
  template <char Label, int... Old>
  static index_t sum_where(const index_t (&numbers)[From.size], sequence<int, Old...>) {
    return ((From.of[Old] == Label ? numbers[Old] : 0) + ...);
  }
  template <char Label> static index_t extent_in(const index_t (&extents)[From.size]) {
    if constexpr (constexpr int axis = From.find(Label); axis < 0)
      return 1;
    else
      return extents[axis];
  }
  template <class T> auto operator()(const mapping<T, From.size, strided>& old) const {
    return [&]<int... New>(sequence<int, New...>) {
      return mapping<T, To.size, strided>{
          old.data,
          {extent_in<To.of[New]>(old.extents)...},
          {sum_where<To.of[New]>(old.strides, indices<From.size>())...}};
    }(indices<To.size>());
  }
};

template <labels From, labels To, class Array> auto relabelled(const Array& array) {
  [&]<int... Axis>(sequence<int, Axis...>) {
    auto check = [&]<int Later>(sequence<int, Later>) {
      if constexpr (constexpr int first = From.find(From.of[Later]); first != Later)
        builtin::require(array.extent(first) == array.extent(Later),
                         "the axes that share a letter in one operand of einsum differ in extent",
                         array.extent(first), array.extent(Later));
    };
    (check(sequence<int, Axis>()), ...);
  }(indices<From.size>());
  return as_expression(array).remapped(relabel_axes<From, To>());
}

/// Sums the axes of `terms` after the first `Kept`.
template <int Kept, class Node, int Rank>
auto sum_after(const Node& terms, const index_t (&extents)[Rank]) {
  if constexpr (Kept == Rank) {
    return make_expression(terms, extents);
  } else {
    using total = reduce_node<sum_of_terms<typename Node::value_type>, Node, Rank - Kept>;
    return [&]<int... Outer, int... Inner>(sequence<int, Outer...>, sequence<int, Inner...>) {
      return make_expression(total{terms, {extents[Kept + Inner]...}}, {extents[Outer]...});
    }(indices<Kept>(), indices<Rank - Kept>());
  }
}

template <labels From, labels Result, class Array> auto contract(const Array& array) {
  constexpr labels scope = Result.with(From);
  auto terms = relabelled<From, scope>(array);
  using T = element_type<Array>;
  if constexpr (scope.size == Result.size)
    return terms;
  else
    return sum_after<Result.size>(converted<factor_type<T, T>>(terms.node()), terms.extents());
}

/// The axes that both have are broadcast, but for `Equal`, whose extents are known to agree.
template <labels OfA, labels OfB, labels Result, char Equal = '\0', class A, class B>
auto contract(const A& a, const B& b) {
  constexpr labels scope = Result.with(OfA).with(OfB);
  auto left = relabelled<OfA, scope>(a);
  auto right = relabelled<OfB, scope>(b);
  auto extent = [&]<int Axis>(sequence<int, Axis>) {
    constexpr char label = scope.of[Axis];
    if constexpr (label == Equal || OfB.count(label) == 0)
      return left.extents()[Axis];
    else if constexpr (OfA.count(label) == 0)
      return right.extents()[Axis];
    else
      return builtin::broadcast(left.extents()[Axis], right.extents()[Axis]);
  };
  auto terms = make_map_node(
      multiply_factors(), converted<factor_type<element_type<A>, element_type<B>>>(left.node()),
      converted<factor_type<element_type<B>, element_type<A>>>(right.node()));
  return [&]<int... Axis>(sequence<int, Axis...>) {
    return sum_after<Result.size>(terms, {extent(sequence<int, Axis>())...});
  }(indices<scope.size>());
}

/// A result without axes is a number, and is computed now.
template <labels Result> auto array_or_number(const auto& result) {
  if constexpr (Result.size == 0)
    return only_element(result.node());
  else
    return result;
}

template <int Index> const auto& operand_at(const auto& first, const auto&... rest) {
  if constexpr (Index == 0)
    return first;
  else
    return operand_at<Index - 1>(rest...);
}

template <auto All, class... Array> auto contract_all(const Array&... array) {
  constexpr int count = sizeof...(Array);
  if constexpr (count == 1) {
    return contract<All.inputs[0], All.output.or_unit()>(array...);
  } else if constexpr (count == 2) {
    return contract<All.inputs[0], All.inputs[1], All.output.or_unit()>(array...);
  } else {
    constexpr next_product<count> next = cheapest_product(All);
    auto product = contract<All.inputs[next.first], All.inputs[next.second], next.rest.inputs[0]>(
        operand_at<next.first>(array...), operand_at<next.second>(array...));
    return [&]<int... Other>(sequence<int, Other...>) {
      return contract_all<next.rest>(product, operand_at<next.source_of(Other)>(array...)...);
    }(indices<count - 2>());
  }
}

template <class Array>
concept array_of_numbers =
    array_like<Array> && (number<element_type<Array>> || complex_like<element_type<Array>>);

} // namespace vkk::detail
