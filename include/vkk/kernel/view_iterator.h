#pragma once

#include <vkk/common/std_declarations.h>
#include <vkk/kernel/mapping.h>

namespace vkk::detail {

/// Walks the first axis of a view, yielding elements at rank 1 and views above that. It does not
/// depend on the view that it came from.
template <class View> class view_iterator {
  using mapping_type = typename View::mapping_type;

public:
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = index_t;
  using reference = decltype(View()[0]);
  using value_type = conditional<View::rank == 1, typename View::value_type, reference>;
  using pointer = conditional<View::rank == 1, typename View::element_type*, void>;

  view_iterator() = default;
  constexpr view_iterator(const mapping_type& array, index_t index)
      : array_(array), index_(index) {}

  constexpr reference operator*() const { return View(array_)[index_]; }
  constexpr reference operator[](index_t offset) const { return View(array_)[index_ + offset]; }
  constexpr pointer operator->() const
    requires(View::rank == 1)
  {
    return &**this;
  }

  constexpr view_iterator& operator+=(index_t offset) {
    index_ += offset;
    return *this;
  }
  constexpr view_iterator& operator-=(index_t offset) { return *this += -offset; }
  constexpr view_iterator& operator++() { return *this += 1; }
  constexpr view_iterator& operator--() { return *this -= 1; }
  constexpr view_iterator operator++(int) { return {array_, index_++}; }
  constexpr view_iterator operator--(int) { return {array_, index_--}; }

  friend constexpr view_iterator operator+(view_iterator a, index_t offset) { return a += offset; }
  friend constexpr view_iterator operator+(index_t offset, view_iterator a) { return a += offset; }
  friend constexpr view_iterator operator-(view_iterator a, index_t offset) { return a -= offset; }
  friend constexpr index_t operator-(view_iterator a, view_iterator b) {
    return a.index_ - b.index_;
  }

  friend constexpr bool operator==(view_iterator a, view_iterator b) {
    return a.index_ == b.index_;
  }
  friend constexpr bool operator<(view_iterator a, view_iterator b) { return a.index_ < b.index_; }
  friend constexpr bool operator>(view_iterator a, view_iterator b) { return b < a; }
  friend constexpr bool operator<=(view_iterator a, view_iterator b) { return !(b < a); }
  friend constexpr bool operator>=(view_iterator a, view_iterator b) { return !(a < b); }

private:
  mapping_type array_{};
  index_t index_ = 0;
};

} // namespace vkk::detail
