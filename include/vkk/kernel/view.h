// `view`: an N-d array that does not own its elements, wherever they are.
#pragma once

#include <vkk/kernel/habits.h>
#include <vkk/kernel/slicing.h>
#include <vkk/kernel/view_iterator.h>

namespace vkk {

template <class T, int Rank = 1, class Layout = row_major> class view;

namespace detail {

/// A view, or a local array.
template <class T>
concept viewable = requires(T& array) { array.as_view(); };

/// A view that `eval` or the like made, which can stand on either side of an assignment.
template <class T>
concept temporary_view = requires { typename T::is_temporary; };

template <class... T>
concept all_index_like = (index_like<T> && ...);

/// `From` is `To`, or `To` without its const.
template <class From, class To>
concept adds_const = one_of<To, From, const From>;

template <class Pointer, class T>
concept points_to = one_of<Pointer, T*, remove_const<T>*>;

template <class T, int Rank, class Layout>
constexpr view<T, Rank, Layout> view_of(const mapping<T, Rank, Layout>& array) {
  return view<T, Rank, Layout>(array);
}

template <class T>
concept any_array = has_rank<plain<T>>;

template <class T>
concept mask = one_of<typename plain<T>::value_type, bool>;

/// <vkk/arrays.h> specializes it.
template <class Array, class Index> struct array_indexing {
  static_assert(sizeof(Array) == 0, "indexing by an array needs <vkk/arrays.h>");
  static Array of(const Array& array, const Index& /*index*/) { return array; }
};

template <class Array, class Index> auto index_by_array(const Array& array, Index&& index) {
  return array_indexing<Array, plain<Index>>::of(array, static_cast<Index&&>(index));
}

} // namespace detail

template <class T, int Rank, class Layout>
class view : public detail::numpy_members<view<T, Rank, Layout>> {
  static_assert(Rank >= 1, "a view has at least one axis");
  static_assert(detail::one_of<Layout, row_major, column_major, strided>,
                "a view's layout is row_major, column_major or strided");
  static constexpr bool is_strided = __is_same(Layout, strided);

public:
  using element_type = T;
  using value_type = detail::remove_const<T>;
  using layout_type = Layout;
  using mapping_type = detail::mapping<T, Rank, Layout>;
  static constexpr int rank = Rank;

  /// An empty view.
  constexpr view() : mapping_{} {}
  view(const view&) = default;
  constexpr explicit view(const mapping_type& array) : mapping_(array) {}

  template <detail::index_like... Extent>
    requires(sizeof...(Extent) == Rank && !is_strided)
  constexpr view(T* data, Extent... extent) : mapping_{data, {static_cast<index_t>(extent)...}} {}

  /// The strides count elements.
  constexpr view(T* data, const index_t (&extents)[Rank], const index_t (&strides)[Rank])
    requires is_strided
      : mapping_([&]<int... Axis>(detail::sequence<int, Axis...>) {
          return mapping_type{
              data, {extents[Axis]...}, {strides[Axis] * detail::element_units<T>...}};
        }(detail::indices<Rank>())) {}

  template <detail::adds_const<T> U, index_t N>
    requires(Rank == 1)
  constexpr view(U (&elements)[N]) : view(view<U>(+elements, N)) {}

  /// From a `std::array`, a `std::span` or the like.
  template <class Range>
    requires(Rank == 1 && !detail::viewable<Range>) && requires(Range& range) {
      { range.data() } -> detail::points_to<T>;
      range.size();
    }
  constexpr view(Range&& range) : view(view<T>(range.data(), range.size())) {}

  /// Adds const, or changes the layout. It is a fault if a strided view does not have the
  /// contiguous layout that it is converted to.
  template <detail::adds_const<T> U, class From>
    requires(Rank == 1 || is_strided || detail::one_of<From, Layout, strided>)
  constexpr view(const view<U, Rank, From>& other)
      : mapping_(convert(other.mapping(), detail::indices<Rank>())) {}

  /// `std::swap` would destroy elements through this.
  view& operator=(const view&) const& =
      VKK_DELETE("write y.assign(x) to copy the elements, or swap(y, x) to exchange two views");

  // The other assignments write elements.
  const view& operator=(const view& source) const&& { return assign(source); }
  template <class Source>
    requires(!__is_base_of(view, Source) || detail::temporary_view<Source>)
  const view& operator=(const Source& source) const {
    return assign(source);
  }

  /// Writes every element, from a value or from an array that broadcasts to this shape.
  template <class Source> const view& assign(const Source& source) const {
    static_assert(!__is_same(T, const T), "a view of const elements is read-only");
    // Found in arrays/assignment.h, by the mapping's namespace.
    if constexpr (!__is_same(T, const T))
      assign_elements(mapping_, source);
    return *this;
  }

  friend constexpr void swap(view& a, view& b) noexcept {
    mapping_type first = a.mapping_;
    a.mapping_ = b.mapping_;
    b.mapping_ = first;
  }

  constexpr T* data() const { return mapping_.data; }
  constexpr index_t extent(int axis) const {
    return mapping_.extents[detail::checked_index(axis, Rank)];
  }
  /// The number of elements, over all axes.
  constexpr index_t size() const { return mapping_.size(); }
  constexpr bool empty() const { return size() == 0; }
  constexpr const mapping_type& mapping() const { return mapping_; }
  constexpr view as_view() const { return *this; }

  /// Indexes the first axis.
  template <detail::index_like Index> constexpr decltype(auto) operator[](Index index) const {
    if constexpr (Rank == 1)
      return mapping_.at(index);
    else
      return detail::view_of(mapping_.row(detail::checked_index(index, mapping_.extents[0]),
                                          detail::indices<Rank - 1>()));
  }

  constexpr auto operator[](slice part) const { return (*this)(part); }
  /// By an array of integers, or by a mask.
  template <detail::any_array Index> auto operator[](Index&& index) const {
    return detail::index_by_array(*this, static_cast<Index&&>(index));
  }
  template <detail::any_array Index>
    requires detail::mask<Index> && (__is_same(T, const T))
  int operator[](Index&&) const VKK_MISTAKE(VKK_MASK_ADVICE);

  /// With an integer for each axis, an element. Otherwise a strided view, by NumPy's rules.
  template <detail::slicer... Index> constexpr decltype(auto) operator()(Index... index) const {
    constexpr int used_axes = (0 + ... + !detail::one_of<Index, newaxis_t>);
    constexpr int new_rank = detail::sliced_rank<Rank, Index...>;
    static_assert(used_axes <= Rank, "there are more indices than the view has axes");
    if constexpr (used_axes > Rank) {
      return *data();
    } else if constexpr (new_rank == 0) {
      return mapping_.at(index...);
    } else {
      auto result = detail::mapping<T, new_rank, strided>::starting_at(data());
      detail::apply_slicers<0, 0>(mapping_.with_strides(), result, index...);
      return detail::view_of(result);
    }
  }

  template <class... Index>
    requires(detail::has_rank<Index> || ...)
  int operator()(const Index&...) const VKK_MISTAKE(VKK_ARRAY_INDEX_ADVICE);

  constexpr auto begin() const { return iterator_at(0); }
  constexpr auto end() const { return iterator_at(mapping_.extents[0]); }

private:
  constexpr auto iterator_at(index_t index) const {
    if constexpr (Rank == 1 && !is_strided)
      return data() + index;
    else
      return detail::view_iterator<view>(mapping_, index);
  }

  template <class U, class From, int... Axis>
  static constexpr mapping_type convert(const detail::mapping<U, Rank, From>& other,
                                        detail::sequence<int, Axis...>) {
    if constexpr (is_strided) {
      auto source = other.with_strides();
      return {source.data, {source.extents[Axis]...}, {source.strides[Axis]...}};
    } else if constexpr (__is_same(From, strided)) {
      return {detail::without_strides<Layout>(other).data, {other.extents[Axis]...}};
    } else {
      return {other.data, {other.extents[Axis]...}};
    }
  }

  // The compiler relies on this layout when it fills in a kernel's parameters.
  mapping_type mapping_;
};

template <class T, index_t N> view(T (&)[N]) -> view<T>;
template <class T, class First, class... Rest>
view(T*, First, Rest...) -> view<T, 1 + sizeof...(Rest)>;

/// Reverses the axes; `transpose<2, 0, 1>(a)` puts them in that order.
template <int... Axis, detail::viewable Array> constexpr auto transpose(Array&& array) {
  auto source = array.as_view();
  using source_type = decltype(source);
  if constexpr (sizeof...(Axis) == 0) {
    return detail::view_of(detail::reverse_axes(source.mapping()));
  } else {
    constexpr int rank = source_type::rank;
    static_assert(sizeof...(Axis) == rank && ((1 << Axis) | ...) == (1 << rank) - 1,
                  "transpose must name each axis once");
    auto old = source.mapping().with_strides();
    return detail::view_of(decltype(old){old.data, {old.extents[Axis]...}, {old.strides[Axis]...}});
  }
}

/// The same elements, which must be contiguous in row-major order, with other extents. One may be
/// -1.
template <detail::viewable Array, class... Extent>
  requires detail::all_index_like<Extent...>
constexpr auto reshape(Array&& array, Extent... extent) {
  using source_type = decltype(array.as_view());
  static_assert(source_type::rank == 1 ||
                    !__is_same(typename source_type::layout_type, column_major),
                "reshape needs row-major order; transpose a column-major view first");
  view<typename source_type::element_type, source_type::rank> source(
      view<typename source_type::element_type, source_type::rank, strided>(array.as_view()));
  return detail::view_of(
      detail::reshape_mapping(source.data(), source.size(), static_cast<index_t>(extent)...));
}

} // namespace vkk

template <class T, int Rank, class Layout>
inline constexpr bool std::ranges::enable_borrowed_range<vkk::view<T, Rank, Layout>> = true;

// Above rank 1, `size()` is not the length of the range.
template <class T, int Rank, class Layout>
inline constexpr bool std::ranges::disable_sized_range<vkk::view<T, Rank, Layout>> = Rank > 1;
