// Temporaries: arrays that an array kernel makes for itself.
#pragma once

#include <vkk/kernel.h>

#ifndef __VKKC__
#include <vkk/host/temporary_memory.h>
#endif

namespace vkk {

/// A view of scratch memory, which lasts for as long as anything reads it.
template <class T, int Rank> class temporary : public view<T, Rank> {
public:
  using is_temporary = void;

  temporary(const temporary&) = default;
  explicit temporary(view<T, Rank> elements) : view<T, Rank>(elements) {}

  // Every assignment writes elements.
  const temporary& operator=(const temporary& source) const {
    return *this = view<const T, Rank>(source);
  }
  template <class Source> const temporary& operator=(const Source& source) const {
    this->assign(source);
    return *this;
  }

  friend void swap(temporary& a, temporary& b) noexcept {
    swap(static_cast<view<T, Rank>&>(a), static_cast<view<T, Rank>&>(b));
  }
};

/// A temporary with any contents.
template <class T, detail::index_like... Extent> auto empty(Extent... extent) {
  static_assert(__is_trivially_copyable(T), "a temporary's elements must be trivially copyable");
  void* elements = builtin::array_temporary(sizeof(T), alignof(T), static_cast<index_t>(extent)...);
  return temporary<T, sizeof...(Extent)>({static_cast<T*>(elements), extent...});
}

/// Computes every element now, into a temporary.
template <detail::array_like Array> auto eval(const Array& array) {
  return [&]<int... Axis>(detail::sequence<int, Axis...>) {
    auto result = vkk::empty<typename detail::element_of<Array>::type>(array.extent(Axis)...);
    result.assign(array);
    return result;
  }(detail::indices<Array::rank>());
}

} // namespace vkk
