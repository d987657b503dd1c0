// Arrays whose elements follow from their indices: arange, linspace, eye and generate.
#pragma once

#include <vkk/arrays/position_node.h>
#include <vkk/arrays/temporary.h>

namespace vkk {
namespace detail {

/// Signed, so that a step can be negative whatever the type of the bounds.
template <class... Number>
using range_type =
    conditional<(index_like<Number> && ...),
                conditional<(one_of<decltype(+Number()), int> && ...), int, signed_long>,
                decltype((0.0F + ... + +Number()))>;

template <class T> struct range_element {
  T start, step;

  T operator()(index_t index) const {
    if constexpr (integer<T>)
      return static_cast<T>(word_for<T>(start) + word_for<T>(index) * word_for<T>(step));
    else
      return start + static_cast<T>(index) * step;
  }
};

/// The number of steps of `step` that it takes to cover `distance`.
template <class T> signed_long step_count(T distance, T step) {
  if constexpr (integer<T>) {
    T size = step < 0 ? -step : step, ahead = step < 0 ? -distance : distance;
    return ahead <= 0 ? 0 : (ahead - 1) / (size == 0 ? 1 : size) + 1;
  } else {
    T steps = distance / step;
    builtin::require(steps == steps, "the length of an arange is not a number", 0, 0);
    auto whole = static_cast<signed_long>(!(steps > 0) ? 0 : steps < T(0x1p62) ? steps : T(0x1p62));
    return whole + (static_cast<T>(whole) < steps);
  }
}

template <class T, class Number> auto range_of(Number start, Number step, signed_long count) {
  const index_t extents[] = {checked_extent(count)};
  auto numbers = map_alike(range_element<Number>{start, step}, coordinates<0>(extents));
  return make_expression(converted<type_or<T, Number>>(numbers.node()), extents);
}

template <class T> struct spaced_element {
  T start, stop, step;
  /// Where `stop` itself stands, or -1.
  index_t last;

  T operator()(index_t index) const {
    return index == last ? stop : static_cast<T>(index) * step + start;
  }
};

/// For each element of a matrix in the last two axes, how far it lies above diagonal `k`.
template <int Rank> auto heights_above(const index_t (&extents)[Rank], index_t k) {
  return [&]<int... Axis>(sequence<int, Axis...>) {
    return positions(position_mapping<Rank>{{-k},
                                            {extents[Axis]...},
                                            {(Axis == Rank - 1   ? 1
                                              : Axis == Rank - 2 ? -1
                                                                 : 0)...}});
  }(indices<Rank>());
}

template <class T> struct one_on_diagonal {
  T operator()(index_t height) const { return height == 0 ? T(1) : T(); }
};

} // namespace detail

/// `start`, `start + step` and so on, up to but without `stop`.
template <class T = void, detail::number_like Start, detail::number_like Stop,
          detail::number_like Step = int>
auto arange(Start start, Stop stop, Step step = 1) {
  using number = detail::range_type<Start, Stop, Step>;
  using wide = detail::conditional<detail::integer<number>, detail::signed_long, number>;
  builtin::require(+step != 0, "the step of an arange is zero", 0, 0);
  detail::signed_long count = detail::step_count(wide(+stop) - wide(+start), wide(+step));
  // NumPy steps by the difference of the first two elements.
  return detail::range_of<T>(number(+start), number(wide(+start) + wide(+step) - wide(+start)),
                             count);
}

template <class T = void, detail::number_like Stop> auto arange(Stop stop) {
  return vkk::arange<T>(0, stop);
}

/// `count` evenly spaced numbers from `start` to `stop`. Without the `endpoint`, `stop` is the one
/// that would come next.
template <class T = void, detail::number_like Start, detail::number_like Stop>
auto linspace(Start start, Stop stop, detail::index_like auto count, bool endpoint = true) {
  using namespace detail;
  using bounds = decltype(+start + +stop);
  using result = type_or<T, conditional<integer<bounds>, double, bounds>>;
  static_assert(!integer<result>, "linspace gives real numbers; write cast<int>(linspace(...))");
  using real = conditional<one_of<result, double, long double>, double, float>;
  const index_t extents[] = {checked_extent(count)};
  index_t gaps = extents[0] - (endpoint ? 1 : 0);
  auto first = static_cast<real>(+start), last = static_cast<real>(+stop);
  spaced_element<real> element{first, last, (last - first) / static_cast<real>(gaps > 0 ? gaps : 1),
                               endpoint && gaps > 0 ? gaps : -1};
  return make_expression(converted<result>(map_alike(element, coordinates<0>(extents)).node()),
                         extents);
}

/// Ones on diagonal `k`, which counts upwards from the main one, and zeros elsewhere.
template <class T>
auto eye(detail::index_like auto rows, detail::index_like auto columns, index_t k = 0) {
  const index_t extents[] = {detail::checked_extent(rows), detail::checked_extent(columns)};
  return detail::map_alike(detail::one_on_diagonal<T>(), detail::heights_above(extents, k));
}

template <class T> auto eye(detail::index_like auto rows) { return vkk::eye<T>(rows, rows); }

/// `function(i, j, ...)` for each element. It must have no side effects.
template <class Function, detail::index_like... Extent>
auto generate(Function function, Extent... extent) {
  constexpr bool accepts = requires { function(static_cast<index_t>(extent)...); };
  static_assert(accepts && sizeof...(Extent) > 0,
                "generate needs a function that takes one index for each extent");
  if constexpr (accepts && sizeof...(Extent) > 0) {
    const index_t extents[] = {detail::checked_extent(extent)...};
    return [&]<int... Axis>(detail::sequence<int, Axis...>) {
      return detail::map_alike(detail::user_callable<Function>{function},
                               detail::coordinates<Axis>(extents)...);
    }(detail::indices<sizeof...(Extent)>());
  } else {
    return 0;
  }
}

} // namespace vkk
