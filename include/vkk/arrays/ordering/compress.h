// Selection by a mask.
#pragma once

#include <vkk/arrays/ordering/passes.h>

namespace vkk {
namespace detail {

/// The state of a scan over a mask: twice the number that are set, plus 1 if the last one is.
struct count_selected {
  using state = word_for<index_t>;
  state operator()(state a, state b) const { return (a & ~state(1)) + b; }
};

template <class T> struct selection {
  temporary<T, 1> picked; ///< Only the first `count[0]` are written.
  temporary<index_t, 1> count;
};

/// Collects `pick(position)` for each position at which the mask is set.
template <class Mask, class Pick> auto select_where(const Mask& mask, const Pick& pick) {
  static_assert(one_of<element_type<Mask>, bool>, "compress needs a mask, an array of bool");
  using state = count_selected::state;
  using T = decltype(pick(0));
  auto flags = operand_of(lazy_call([](bool is_set) { return state(is_set ? 3 : 0); }, mask));
  index_t size = flags.size();
  selection<T> found{vkk::empty<T>(size), vkk::empty<index_t>(1)};
  for_each_position("counts nothing in an empty mask", size == 0 ? 1 : 0,
                    [count = found.count](index_t) { count[0] = 0; });
  scan_rows(count_selected(), flags, size, [=](index_t position, state so_far) {
    auto count = static_cast<index_t>(so_far >> 1);
    if ((so_far & 1) != 0)
      found.picked[count - 1] = pick(position);
    if (position == size - 1)
      found.count[0] = count;
  });
  return found;
}

/// Writes `element(index)` to each element of `out` whose index along `Axis` is below `count[0]`,
/// which is at most `most`.
template <int Axis, class Out>
index_t write_selected(const Out& out, view<const index_t> count, index_t most,
                       const auto& element) {
  auto target = out.as_view();
  using T = typename decltype(target)::element_type;
  static_assert(!__is_same(T, const T), "a view of const elements is read-only");
  index_t room = target.extent(Axis);
#if defined(VKK_CHECK_BOUNDS) || !defined(__VKKC__)
  for_each_position("checks that what compress selects has room", 1, [=](index_t) {
    if (count[0] > room)
      builtin::fault("compress selects more elements than its output holds");
  });
#endif
  auto shape = shape_of(target).with(Axis, lesser(room, most));
  for_each_position("copies what compress selects", shape.product(), [=](index_t position) {
    auto index = shape.locate(position);
    if (index.along[Axis] < count[0])
      index.apply(target) = static_cast<loaded<T>>(element(index));
  });
  return count[0];
}

/// The mask covers the axes from `Axis` on, and `out` has one axis in their place.
template <int Axis, class Mask, class Array, class Out>
index_t compress_from(const Mask& mask, const Array& array, const Out& out) {
  constexpr int rank = Array::rank - Mask::rank + 1;
  [&]<int... Covered, int... Kept>(sequence<int, Covered...>, sequence<int, Kept...>) {
    (builtin::require(mask.extent(Covered) == array.extent(Axis + Covered),
                      "the extents of compress's mask and array differ", mask.extent(Covered),
                      array.extent(Axis + Covered)),
     ...);
    [[maybe_unused]] auto agree = [](index_t extent, index_t wanted) {
      builtin::require(extent == wanted, "the extents of compress's output and array differ",
                       extent, wanted);
    };
    (agree(out.extent(Kept < Axis ? Kept : Kept + 1),
           array.extent(Kept < Axis ? Kept : Kept + Mask::rank)),
     ...);
  }(indices<Mask::rank>(), indices<rank - 1>());

  // Everything is read before `out` is written, so the two may overlap.
  if constexpr (rank == 1) {
    auto found = select_where(
        mask, [source = operand_of(array)](index_t position) { return source[position]; });
    return write_selected<0>(out, found.count, mask.size(),
                             [=](per_axis<1> index) { return found.picked[index.along[0]]; });
  } else {
    auto found = select_where(mask, [](index_t position) { return position; });
    auto shape = shape_of(out).with(Axis, mask.size());
    auto source = shape.apply([elements = vkk::eval(array).data()](auto... extent) {
      return view<const element_type<Array>, rank>(elements, extent...);
    });
    return write_selected<Axis>(out, found.count, mask.size(), [=](per_axis<rank> index) {
      return index.with(Axis, found.picked[index.along[Axis]]).apply(source);
    });
  }
}

} // namespace detail

/// Writes NumPy's `array[mask]` to the start of `out`, and gives its length. With an axis, a mask
/// of one axis selects along that one.
template <detail::array_like Mask, detail::array_like Array, detail::viewable Out, int Axis = 0>
index_t compress(const Mask& mask, const Array& array, const Out& out, axis_t<Axis> = {}) {
  constexpr int first = detail::checked_axis<Array::rank, Axis>();
  constexpr bool covers = first + Mask::rank <= Array::rank;
  constexpr bool fits = Out::rank == Array::rank - Mask::rank + 1;
  static_assert(covers, "compress's mask has more axes than the array");
  static_assert(!covers || fits, "compress's output needs one axis in place of the mask's axes");
  if constexpr (covers && fits)
    return detail::compress_from<first>(mask, array, out);
  else
    return 0;
}

} // namespace vkk
