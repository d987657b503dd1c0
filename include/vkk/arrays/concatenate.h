// concatenate.
#pragma once

#include <vkk/arrays/choice_node.h>
#include <vkk/arrays/gather_node.h>
#include <vkk/arrays/position_node.h>

namespace vkk {
namespace detail {

template <class Common> struct promote_element {
  Common operator()(const auto& element) const { return promoted_to<Common>(element); }
};

template <class Common, class Node> auto promoted(const Node& node) {
  if constexpr (one_of<typename Node::value_type, Common>)
    return node;
  else
    return make_map_node(promote_element<Common>(), node);
}

struct is_negative_index {
  bool operator()(index_t index) const { return index < 0; }
};

template <bool IsJoined> index_t joined_extent(index_t first, index_t second) {
  if constexpr (IsJoined) {
    return first + second;
  } else {
    builtin::require(first == second, "the arrays to concatenate differ along another axis", first,
                     second);
    // Tells the compiler that whatever stretches the result stretches both.
    return builtin::broadcast(first, second);
  }
}

template <int Along, class First, class Second, int Rank>
auto join(const expression<First, Rank>& first, const expression<Second, Rank>& second) {
  using A = typename First::value_type;
  using B = typename Second::value_type;
  using common = decltype(common_choice<A, B, fit_in_words<A, B>>());
  return [&]<int... Axis>(sequence<int, Axis...>) {
    const index_t extents[] = {joined_extent < Axis ==
                               Along > (first.extents()[Axis], second.extents()[Axis])...};
    auto in_second = coordinates<Along>(extents, -first.extents()[Along]);
    auto before = gather(with_axes_last<1U << Along, true>(first), coordinates<Along>(extents));
    auto after = gather(with_axes_last<1U << Along, true>(second), in_second);
    return make_expression(make_choice_node(map_alike(is_negative_index(), in_second).node(),
                                            promoted<common>(before.node()),
                                            promoted<common>(after.node())),
                           extents);
  }(indices<Rank>());
}

template <class T> inline constexpr bool is_one_axis = false;
template <int Axis> inline constexpr bool is_one_axis<axis_t<Axis>> = true;

template <int Along, class Joined> auto join_all(const Joined& joined) {
  return with_rounding(joined);
}

template <int Along, class Joined, class Next, class... Rest>
auto join_all(const Joined& joined, const Next& next, const Rest&... rest) {
  constexpr bool is_last_axis = is_one_axis<Next> && sizeof...(Rest) == 0;
  constexpr bool fits = rank_of<Next> == Joined::rank;
  static_assert(is_last_axis || fits,
                "concatenate takes arrays of one rank and then an axis, as in "
                "concatenate(a, b, axis<1>)");
  if constexpr (fits)
    return join_all<Along>(join<Along>(joined, as_expression(without_rounding(next))), rest...);
  else
    return with_rounding(joined);
}

template <class T> inline constexpr int axis_or_zero = 0;
template <int Axis> inline constexpr int axis_or_zero<axis_t<Axis>> = Axis;

} // namespace detail

/// Joins arrays along the first axis, or along an `axis<k>` that follows them.
template <detail::array_like First, class... Rest>
auto concatenate(const First& first, const Rest&... rest) {
  using namespace detail;
  constexpr int along = checked_axis<First::rank, (0 + ... + axis_or_zero<Rest>)>();
  return join_all<along>(as_expression(without_rounding(first)), rest...);
}
VKK_KEEP_TEMPORARIES(concatenate)

} // namespace vkk
