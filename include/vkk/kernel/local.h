// Arrays private to one invocation. They own their elements, and act as views.
#pragma once

#include <vkk/kernel/view.h>

namespace vkk {

/// `local<T, N>(uninitialized)` leaves the elements unset.
inline constexpr struct uninitialized_t {
} uninitialized{};

/// `local<T, N>(filled(x))` sets every element to `x`.
template <class T> struct filled {
  constexpr explicit filled(T value) : value(value) {}
  T value;
};

namespace detail {

/// A view's members, for a class that has `as_view()`. A stored view would point into its own
/// object, which keeps that object out of registers.
template <class Array, class T, int Rank> class acts_as_view {
  constexpr view<T, Rank> whole() { return static_cast<Array&>(*this).as_view(); }
  constexpr view<const T, Rank> whole() const { return static_cast<const Array&>(*this).as_view(); }

public:
  using value_type = T;
  /// Tells it from a view, for arrays/temporaries.h.
  using owns_elements = void;
  static constexpr int rank = Rank;

  template <adds_const<const T> U, class Layout>
    requires(Rank == 1 || !one_of<Layout, column_major>)
  constexpr operator view<U, Rank, Layout>() {
    return whole();
  }
  template <class Layout>
    requires(Rank == 1 || !one_of<Layout, column_major>)
  constexpr operator view<const T, Rank, Layout>() const {
    return whole();
  }

  constexpr index_t extent(int axis) const { return whole().extent(axis); }
  constexpr index_t size() const { return whole().size(); }
  constexpr bool empty() const { return whole().empty(); }

  constexpr T* data() { return whole().data(); }
  constexpr const T* data() const { return whole().data(); }
  constexpr auto begin() { return whole().begin(); }
  constexpr auto begin() const { return whole().begin(); }
  constexpr auto end() { return whole().end(); }
  constexpr auto end() const { return whole().end(); }

  template <index_like Index> constexpr decltype(auto) operator[](Index index) {
    return whole()[index];
  }
  template <index_like Index> constexpr decltype(auto) operator[](Index index) const {
    return whole()[index];
  }
  constexpr auto operator[](slice part) { return whole()[part]; }
  constexpr auto operator[](slice part) const { return whole()[part]; }
  template <any_array Index> auto operator[](Index&& index) & {
    return whole()[static_cast<Index&&>(index)];
  }
  template <any_array Index> auto operator[](Index&& index) const& {
    return whole()[static_cast<Index&&>(index)];
  }
  template <any_array Index> auto operator[](Index&& index) && {
    return index_by_array(keep_if_temporary(static_cast<Array&&>(*this)),
                          static_cast<Index&&>(index));
  }
  template <slicer... Index> constexpr decltype(auto) operator()(Index... index) {
    return whole()(index...);
  }
  template <slicer... Index> constexpr decltype(auto) operator()(Index... index) const {
    return whole()(index...);
  }

  template <class Source> Array& assign(const Source& source) {
    whole().assign(source);
    return static_cast<Array&>(*this);
  }
};

} // namespace detail

/// What `local<T, N...>()` returns.
template <class T, index_t... Extent>
class local_array : public detail::acts_as_view<local_array<T, Extent...>, T, sizeof...(Extent)> {
  static_assert(sizeof...(Extent) > 0 && ((Extent > 0) && ...),
                "a local array needs positive extents, as in local<float, 4, 4>()");

public:
  constexpr local_array() : elements_() {}
  constexpr explicit local_array(uninitialized_t) {}
  template <class U> constexpr explicit local_array(filled<U> with) {
    for (T& element : elements_)
      element = static_cast<T>(with.value);
  }

  template <class Source> local_array& operator=(const Source& source) {
    return this->assign(source);
  }

  constexpr view<T, sizeof...(Extent)> as_view() { return {elements_, Extent...}; }
  constexpr view<const T, sizeof...(Extent)> as_view() const { return {elements_, Extent...}; }

private:
  T elements_[(1 * ... * Extent)];
};

/// What `local<T, Capacity, N...>(count)` returns. The compiler may cut the object short after
/// `count` rows, so the elements come last and nothing touches the rest.
template <class T, index_t Capacity, index_t... Extent>
class sized_local_array : public detail::acts_as_view<sized_local_array<T, Capacity, Extent...>, T,
                                                      1 + sizeof...(Extent)> {
  static_assert(((Capacity > 0) && ... && (Extent > 0)), "a local array needs positive extents");
  static_assert(__is_trivially_copyable(T),
                "the elements of a local array with a count must be trivially copyable");
  static constexpr index_t row_size = (1 * ... * Extent);

public:
  sized_local_array(index_t count, uninitialized_t) : count_(count) {
    builtin::use_only(elements_, static_cast<int>(count), Capacity, row_size * sizeof(T));
  }
  template <class U>
  sized_local_array(index_t count, filled<U> with) : sized_local_array(count, uninitialized) {
    for (index_t k = 0; k < count * row_size; ++k)
      elements_[k] = static_cast<T>(with.value);
  }
  sized_local_array(const sized_local_array& other)
      : sized_local_array(other.count_, uninitialized) {
    for (index_t k = 0; k < count_ * row_size; ++k)
      elements_[k] = other.elements_[k];
  }

  sized_local_array& operator=(const sized_local_array& source) { return this->assign(source); }
  template <class Source> sized_local_array& operator=(const Source& source) {
    return this->assign(source);
  }

  view<T, 1 + sizeof...(Extent)> as_view() { return {elements_, count_, Extent...}; }
  view<const T, 1 + sizeof...(Extent)> as_view() const { return {elements_, count_, Extent...}; }

private:
  index_t count_;
  // A union, so that no constructor runs on the unused elements.
  union {
    T elements_[Capacity * row_size];
  };
};

/// A private array of zeros.
template <class T, index_t... Extent> constexpr local_array<T, Extent...> local() { return {}; }

template <class T, index_t... Extent> constexpr auto local(uninitialized_t start) {
  return local_array<T, Extent...>(start);
}

template <class T, index_t... Extent, class U> constexpr auto local(filled<U> start) {
  return local_array<T, Extent...>(start);
}

/// The first extent is `count`, at most the stated one. If it follows from `spec` parameters, the
/// array takes only that much room.
template <class T, index_t... Extent, class Start = filled<T>>
auto local(index_t count, Start start = filled<T>(T())) {
  return sized_local_array<T, Extent...>(count, start);
}

} // namespace vkk
