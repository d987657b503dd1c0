// `matmul`, `outer` and `einsum`. docs/products.md gives their types, and how they run.
#pragma once

#include <vkk/arrays/products/contraction.h>

namespace vkk {
namespace detail {

template <int RankA, int RankB> consteval subscripts<2> matmul_subscripts() {
  if (RankA == 1)
    return read_subscripts<RankA, RankB>(RankB == 1 ? "k,k" : "k,...kj");
  return read_subscripts<RankA, RankB>(RankB == 1 ? "...ik,k" : "...ik,...kj");
}

template <class Array> auto flattened_factor(const Array& array) {
  if constexpr (Array::rank == 1)
    return as_expression(array);
  else
    return reshape(as_expression(array), array.size());
}

} // namespace detail

/// The product of the last two axes, with any others broadcast. A vector counts as a row on the
/// left and as a column on the right, and two vectors give a number.
template <class A, class B> auto matmul(A&& a, B&& b) {
  constexpr bool accepts =
      detail::array_of_numbers<detail::plain<A>> && detail::array_of_numbers<detail::plain<B>>;
  static_assert(accepts, "matmul takes two arrays of numbers; multiply by a scalar with *");
  if constexpr (accepts) {
    constexpr int rank_a = detail::plain<A>::rank, rank_b = detail::plain<B>::rank;
    constexpr auto axes = detail::matmul_subscripts<rank_a, rank_b>();
    index_t columns = a.extent(rank_a - 1), rows = b.extent(rank_b == 1 ? 0 : rank_b - 2);
    builtin::require(columns == rows, "the inner extents of matmul differ", columns, rows);
    return detail::array_or_number<axes.output>(
        detail::contract<axes.inputs[0], axes.inputs[1], axes.output.or_unit(), 'k'>(
            detail::keep_if_temporary(static_cast<A&&>(a)),
            detail::keep_if_temporary(static_cast<B&&>(b))));
  } else {
    return 0;
  }
}

/// Each element of `a` times each of `b`. Both are flattened first.
template <class A, class B> auto outer(A&& a, B&& b) {
  constexpr bool accepts =
      detail::array_of_numbers<detail::plain<A>> && detail::array_of_numbers<detail::plain<B>>;
  static_assert(accepts, "outer takes two arrays of numbers");
  if constexpr (accepts)
    return detail::contract_all<detail::read_subscripts<1, 1>("i,j")>(
        detail::flattened_factor(detail::keep_if_temporary(static_cast<A&&>(a))),
        detail::flattened_factor(detail::keep_if_temporary(static_cast<B&&>(b))));
  else
    return 0;
}

/// Multiplies the operands along the axes that share a letter, and sums over the letters that the
/// result lacks: `einsum<"bij,bkj->bik">(a, b)`.
template <detail::subscript_string Subscripts, class... Array> auto einsum(Array&&... array) {
  constexpr bool accepts =
      sizeof...(Array) > 0 && (detail::array_of_numbers<detail::plain<Array>> && ...);
  static_assert(accepts, "einsum takes one or more arrays of numbers");
  if constexpr (accepts) {
    using enum detail::subscript_error;
    constexpr auto axes = detail::read_subscripts<detail::plain<Array>::rank...>(Subscripts.text);
    constexpr detail::subscript_error error = axes.error;
    static_assert(error != bad_character,
                  "einsum's string may hold only letters, one '...' for each array, commas "
                  "between the operands, and one '->'");
    static_assert(error != operand_count, "einsum's string must have one part for each operand");
    static_assert(error != rank, "einsum's string must have one letter for each axis of an "
                                 "operand, or '...' for those that it leaves out");
    static_assert(error != repeated_output, "einsum's result cannot have a letter twice");
    static_assert(error != unknown_output, "einsum's result has a letter that no operand has");
    static_assert(error != missing_ellipsis, "einsum's result needs '...', as an operand has it");
    static_assert(error != too_many_axes, "einsum takes at most 32 axes");
    if constexpr (error == detail::subscript_error::none)
      return detail::array_or_number<axes.output>(
          detail::contract_all<axes>(detail::keep_if_temporary(static_cast<Array&&>(array))...));
    else
      return 0;
  } else {
    return 0;
  }
}

template <class... Operand> int einsum(const char* /*subscripts*/, const Operand&... /*operand*/) {
  static_assert(sizeof...(Operand) == ~0UL,
                "einsum takes its string as a template argument: einsum<\"ij,jk\">(a, b)");
  return 0;
}

} // namespace vkk
