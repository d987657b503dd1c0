// Running totals along an axis.
#pragma once

#include <vkk/arrays/ordering/passes.h>

namespace vkk {
namespace detail {

template <int Axis, int Rank, class Read>
void scan_along(const auto& combine, const pass_operand<Rank, Read>& operand, const auto& emit) {
  if constexpr (Axis + 1 == Rank)
    scan_rows(combine, operand, operand.shape.along[Axis], emit);
  else
    scan_columns<Axis>(combine, operand, emit);
}

template <class T, class Function> struct combine_as {
  Function function;
  T operator()(const T& a, const T& b) const { return static_cast<T>(function(a, b)); }
};

/// Integers wrap.
template <bool Multiplies> struct accumulate {
  template <class T> T operator()(const T& a, const T& b) const {
    using wide = conditional<integer<T>, word_for<T>, T>;
    if constexpr (Multiplies)
      return static_cast<T>(static_cast<wide>(a) * static_cast<wide>(b));
    else
      return static_cast<T>(static_cast<wide>(a) + static_cast<wide>(b));
  }
};

template <int Axis, class Array> auto scan_to_temporary(const auto& combine, const Array& array) {
  using T = element_type<Array>;
  auto operand = operand_of(array);
  auto result = empty_of_shape<T>(operand.shape);
  scan_along<checked_axis<Array::rank, Axis>()>(combine, operand,
                                                store_at_position<T>{result.data()});
  return result;
}

template <class Total, bool Multiplies, int Axis, class Array> auto cumulate(const Array& array) {
  using T = type_or<Total, total_type<element_type<Array>>>;
  if constexpr (one_of<T, element_type<Array>>)
    return scan_to_temporary<Axis>(accumulate<Multiplies>(), array);
  else
    return scan_to_temporary<Axis>(accumulate<Multiplies>(), vkk::cast<T>(array));
}

} // namespace detail

/// Element k along the axis combines the elements 0 to k, in their order. `function` must be
/// associative, and have no side effects.
template <class Function, detail::array_like Array, int Axis = -1>
auto scan(Function function, const Array& array, axis_t<Axis> = {}) {
  using T = detail::element_type<Array>;
  constexpr bool accepts = requires(const Function& f, const T& x) { static_cast<T>(f(x, x)); };
  static_assert(accepts, "a scan's function must take two elements and give one");
  if constexpr (accepts)
    return detail::scan_to_temporary<Axis>(detail::combine_as<T, Function>{function}, array);
  else
    return vkk::eval(array);
}

/// The running sums, in the type `Total`, which is by default that of `sum`.
template <class Total = void, detail::array_like Array, int Axis = -1>
auto cumsum(const Array& array, axis_t<Axis> = {}) {
  return detail::cumulate<Total, false, Axis>(array);
}

/// The running products, in the type `Total`, which is by default that of `prod`.
template <class Total = void, detail::array_like Array, int Axis = -1>
auto cumprod(const Array& array, axis_t<Axis> = {}) {
  return detail::cumulate<Total, true, Axis>(array);
}

#define VKK_AXIS_MISTAKE(name)                                                                     \
  template <detail::array_like Array, detail::index_like Axis>                                     \
  int name(const Array&, Axis) VKK_MISTAKE("write " #name "(a, axis<1>) for " #name "(a, 1)");
VKK_AXIS_MISTAKE(cumsum)
VKK_AXIS_MISTAKE(cumprod)
#undef VKK_AXIS_MISTAKE

} // namespace vkk
