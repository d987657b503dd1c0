// reshape, of the arrays whose elements need not lie in row-major order. kernel/view.h has the
// rest.
#pragma once

#include <vkk/arrays/gather_node.h>
#include <vkk/arrays/position_node.h>
#include <vkk/arrays/proxies.h>

namespace vkk {
namespace detail {

/// The row-major positions of `size` elements in a new shape. One extent may be -1.
template <class... Extent> auto reshaped_order(index_t size, Extent... extent) {
  index_t known = ((extent == -1 ? 1 : extent) * ...);
  int unknowns = (int(extent == -1) + ...);
  index_t inferred = size / (known > 0 ? known : 1);
  bool fits =
      unknowns == 0 ? known == size : (unknowns == 1) & (known > 0) & (inferred * known == size);
  builtin::require(fits & ((extent >= -1) & ...),
                   "the extents given to reshape do not fit the array's size", known, size);
  return row_major_order({(extent == -1 ? inferred : extent)...});
}

/// The index along one axis of the element at a row-major position.
template <bool IsFirst> struct unravel {
  word_for<index_t> stride, extent;

  index_t operator()(index_t position) const {
    auto index = static_cast<word_for<index_t>>(position) / stride;
    return static_cast<index_t>(IsFirst ? index : index % extent);
  }
};

template <int Axis, int Rank> auto unravel_along(const index_t (&extents)[Rank]) {
  using word = word_for<index_t>;
  return unravel<Axis == 0>{static_cast<word>(row_major_order(extents).strides[Axis]),
                            static_cast<word>(extents[Axis])};
}

/// The elements of `array` at the row-major positions of `order`.
template <class Node, int OldRank, int Rank>
auto elements_at(const expression<Node, OldRank>& array, const position_mapping<Rank>& order) {
  auto flat = positions(order);
  return [&]<int... Old>(sequence<int, Old...>) {
    return gather(array.remapped(prepend_axes<Rank>()),
                  map_alike(unravel_along<Old>(array.extents()), flat)...);
  }(indices<OldRank>());
}

/// An array of one axis has the same stride throughout, so any shape of it is strided too.
template <int Rank> struct fold_axis {
  position_mapping<Rank> order;

  template <class T> auto operator()(const mapping<T, 1, strided>& old) const {
    return [&]<int... Axis>(sequence<int, Axis...>) {
      return mapping<T, Rank, strided>{
          advance_units(old.data, order.data.value * old.strides[0]),
          {order.extents[Axis]...},
          {builtin::stretchable(order.strides[Axis] * old.strides[0], order.extents[Axis])...}};
    }(indices<Rank>());
  }
};

template <class T, int OldRank, int Rank>
using reshaped_elements = decltype(elements_at(as_expression(some<view<T, OldRank, strided>>()),
                                               some<position_mapping<Rank>>()));

/// A strided view in another shape. Only a launch shows whether that is a view too, so it is read
/// as an expression. It acts as a view for all else, which is a fault unless it is contiguous.
template <class T, int OldRank, int Rank>
class reshaped_view : public reshaped_elements<T, OldRank, Rank> {
public:
  using is_array_proxy = void;

  reshaped_view(view<T, OldRank, strided> source, const position_mapping<Rank>& order)
      : reshaped_elements<T, OldRank, Rank>(elements_at(as_expression(source), order)),
        source_(source), order_(order) {}
  reshaped_view(const reshaped_view&) = default;

  view<T, Rank, strided> current() const {
    view<T, 1, strided> flat = vkk::reshape(view<T, OldRank>(source_), source_.size());
    return view_of(fold_axis<Rank>{order_}(flat.mapping()));
  }
  template <class> void update(const auto& result) const { assign(result); }

  template <class U, class Layout>
    requires adds_const<T, U>
  operator view<U, Rank, Layout>() const {
    return current();
  }
  T* data() const { return current().data(); }

  void assign(const auto& source) const { current().assign(source); }
  void operator=(const reshaped_view& source) const&& { assign(source); }
  void operator=(const reshaped_view&) const& = VKK_DELETE("write y.assign(x)");
  template <class Source> void operator=(const Source& source) const { assign(source); }

  template <slicer... Index> decltype(auto) operator()(Index... index) const {
    constexpr int new_rank = sliced_rank<Rank, Index...>;
    if constexpr (new_rank == 0) {
      return element(indices<OldRank>(), indices<Rank>(), index...);
    } else {
      auto sliced = position_mapping<new_rank>::starting_at(order_.data);
      apply_slicers<0, 0>(order_, sliced, index...);
      return reshaped_view<T, OldRank, new_rank>(source_, sliced);
    }
  }
  template <class Index> decltype(auto) operator[](const Index& index) const {
    if constexpr (has_rank<Index>)
      return as_expression(*this)[index];
    else
      return (*this)(index);
  }

  auto begin() const { return expression_iterator<reshaped_view>(this, 0); }
  auto end() const { return expression_iterator<reshaped_view>(this, order_.extents[0]); }

  template <int... Axis> reshaped_view transposed() const {
    if constexpr (sizeof...(Axis) == 0)
      return {source_, reverse_axes(order_)};
    else
      return {source_, permute_axes<Axis...>()(order_)};
  }

private:
  template <int... Old, int... Axis>
  T& element(sequence<int, Old...>, sequence<int, Axis...>, auto... index) const {
    index_t flat = (order_.data.value + ... +
                    (checked_index(index, order_.extents[Axis]) * order_.strides[Axis]));
    return source_(unravel_along<Old>(source_.mapping().extents)(flat)...);
  }

  view<T, OldRank, strided> source_;
  position_mapping<Rank> order_;
};

template <class Array, class Whole = decltype(some<Array>().as_view())>
concept out_of_order = one_of<typename Whole::layout_type, strided> ||
                       (one_of<typename Whole::layout_type, column_major> && Whole::rank > 1);

} // namespace detail

/// The same elements in row-major order, with other extents. One may be -1.
template <class Array, detail::index_like... Extent>
  requires detail::is_expression<Array>
auto reshape(const Array& array, Extent... extent) {
  auto order = detail::reshaped_order(array.size(), static_cast<index_t>(extent)...);
  if constexpr (Array::rank == 1)
    return detail::as_expression(array).remapped(detail::fold_axis<sizeof...(Extent)>{order});
  else
    return detail::elements_at(detail::as_expression(array), order);
}

template <detail::viewable Array, class... Extent>
  requires detail::all_index_like<Extent...> && detail::out_of_order<detail::plain<Array>>
auto reshape(Array&& array, Extent... extent) {
  auto source = array.as_view();
  constexpr int rank = sizeof...(Extent);
  auto order = detail::reshaped_order(source.size(), static_cast<index_t>(extent)...);
  if constexpr (source.rank == 1)
    return detail::view_of(detail::fold_axis<rank>{order}(source.mapping()));
  else if constexpr (detail::one_of<typename decltype(source)::layout_type, column_major>)
    return detail::elements_at(detail::as_expression(source), order);
  else
    return detail::reshaped_view<typename decltype(source)::element_type, source.rank, rank>(source,
                                                                                             order);
}

template <int... Axis, class T, int OldRank, int Rank>
auto transpose(const detail::reshaped_view<T, OldRank, Rank>& array) {
  static_assert(sizeof...(Axis) == 0 || (sizeof...(Axis) == Rank &&
                                         (0U | ... | (1U << Axis)) == detail::all_axes<Rank>),
                "transpose must name each axis once");
  return array.template transposed<Axis...>();
}

} // namespace vkk
