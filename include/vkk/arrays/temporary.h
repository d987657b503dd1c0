// Temporaries: arrays that an array kernel makes for itself.
#pragma once

#include <vkk/arrays/habits.h>

#ifndef __VKKC__
#include <vkk/host/temporary_memory.h>
#endif

namespace vkk {
namespace detail {

/// An extent that the user gave.
template <index_like Extent> index_t checked_extent(Extent extent) {
  auto narrow = static_cast<index_t>(extent);
  if constexpr (sizeof(+extent) > sizeof(index_t))
    builtin::require(static_cast<signed_long>(extent) == narrow, "an extent is too large", narrow,
                     0);
  builtin::require(narrow >= 0, "an extent is negative", narrow, 0);
  return narrow;
}

template <class T, class Otherwise> using type_or = conditional<__is_same(T, void), Otherwise, T>;

} // namespace detail

/// A view of scratch memory, which lasts for as long as anything reads it.
template <class T, int Rank> class temporary : public view<T, Rank> {
public:
  using is_temporary = void;

  temporary(const temporary&) = default;
#ifdef __VKKC__
  explicit temporary(view<T, Rank> elements) : view<T, Rank>(elements) {}
#else
  explicit temporary(const host::detail::temporary_holder& holder, auto... extent)
      : view<T, Rank>(static_cast<T*>(holder.elements()), extent...), holder_(holder) {}
#endif

  // Every assignment writes elements.
  const temporary& operator=(const temporary& source) const {
    this->assign(source);
    return *this;
  }
  template <class Source> const temporary& operator=(const Source& source) const {
    this->assign(source);
    return *this;
  }

  /// As for views, each then refers to the other's elements.
  friend void swap(temporary& a, temporary& b) noexcept {
    swap(static_cast<view<T, Rank>&>(a), static_cast<view<T, Rank>&>(b));
#ifndef __VKKC__
    a.holder_.swap(b.holder_);
#endif
  }

#ifndef __VKKC__
private:
  host::detail::temporary_holder holder_;
#endif
};

/// A temporary with any contents.
template <class T, detail::index_like... Extent> auto empty(Extent... extent) {
  static_assert(__is_trivially_copyable(T), "a temporary's elements must be trivially copyable");
  using result = temporary<T, sizeof...(Extent)>;
  return [](auto... checked) {
#ifdef __VKKC__
    void* elements = builtin::array_temporary(sizeof(T), alignof(T), checked...);
    return result({static_cast<T*>(elements), checked...});
#else
    return result(host::detail::allocate_temporary<T>(checked...), checked...);
#endif
  }(detail::checked_extent(extent)...);
}

/// `value` may also be an array that broadcasts to these extents.
template <class T = void, class Value, detail::index_like... Extent>
auto full(const Value& value, Extent... extent) {
  auto result = vkk::empty<detail::type_or<T, detail::element_type<Value>>>(extent...);
  result.assign(value);
  return result;
}

template <class T, detail::index_like... Extent> auto zeros(Extent... extent) {
  return vkk::full<T>(T(), extent...);
}

template <class T, detail::index_like... Extent> auto ones(Extent... extent) {
  return vkk::full<T>(T(1), extent...);
}

// These take the shape of an array, and unless `T` is given the type of its elements.

template <class T = void, detail::array_like Array> auto empty_like(const Array& array) {
  return [&]<int... Axis>(detail::sequence<int, Axis...>) {
    return vkk::empty<detail::type_or<T, detail::element_type<Array>>>(array.extent(Axis)...);
  }(detail::indices<Array::rank>());
}

template <class T = void, detail::array_like Array>
auto full_like(const Array& array, const auto& value) {
  auto result = vkk::empty_like<T>(array);
  result.assign(value);
  return result;
}

template <class T = void, detail::array_like Array> auto zeros_like(const Array& array) {
  return vkk::full_like<T>(array, detail::type_or<T, detail::element_type<Array>>());
}

template <class T = void, detail::array_like Array> auto ones_like(const Array& array) {
  return vkk::full_like<T>(array, detail::type_or<T, detail::element_type<Array>>(1));
}

/// Computes every element now, into a temporary.
template <detail::array_like Array> auto eval(const Array& array) {
  return vkk::full_like(array, array);
}

} // namespace vkk

namespace std {
/// The general `std::swap` goes through assignments, which would destroy one side's elements.
template <class T, int Rank>
void swap(vkk::temporary<T, Rank>& a, vkk::temporary<T, Rank>& b) noexcept {
  swap(a, b); // The friend, which is no template and so wins.
}
} // namespace std

// Above rank 1, `size()` is not the length of the range.
template <class T, int Rank>
inline constexpr bool std::ranges::disable_sized_range<vkk::temporary<T, Rank>> = Rank > 1;
