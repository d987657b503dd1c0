// Replaces libc++'s recursive std::sort with a heap sort: O(n log n), in place, and small once
// inlined. Short ranges take an insertion sort.
#pragma once

#include <__algorithm/comp.h>
#include <__algorithm/iterator_operations.h>
#include <__config>
#include <__iterator/iterator_traits.h>
#include <__utility/move.h>

_LIBCPP_BEGIN_NAMESPACE_STD

/// Stable.
template <class _AlgPolicy, class _Iterator, class _Compare>
constexpr void __insertion_sort(_Iterator __first, _Iterator __last, _Compare &__comp) {
  using _Ops = _IterOps<_AlgPolicy>;
  if (__first == __last)
    return;
  for (_Iterator __next = __first + 1; __next != __last; ++__next) {
    typename _Ops::template __value_type<_Iterator> __value(_Ops::__iter_move(__next));
    _Iterator __hole = __next;
    for (; __hole != __first && __comp(__value, *(__hole - 1)); --__hole)
      *__hole = _Ops::__iter_move(__hole - 1);
    *__hole = std::move(__value);
  }
}

/// One loop builds the heap and then empties it, so that the sift is inlined once.
template <class _AlgPolicy, class _Iterator, class _Compare>
constexpr void __heap_sort(_Iterator __first, _Iterator __last, _Compare &__comp) {
  using _Ops = _IterOps<_AlgPolicy>;
  auto __size = __last - __first;
  auto __root = __size / 2;
  while (__size > 1) {
    if (__root > 0)
      --__root;
    else
      _Ops::iter_swap(__first, __first + --__size);
    for (auto __parent = __root; __parent < __size / 2;) {
      auto __child = 2 * __parent + 1;
      if (__child + 1 < __size && __comp(*(__first + __child), *(__first + (__child + 1))))
        ++__child;
      if (!__comp(*(__first + __parent), *(__first + __child)))
        break;
      _Ops::iter_swap(__first + __parent, __first + __child);
      __parent = __child;
    }
  }
}

inline constexpr int __insertion_sort_limit = 16;

template <class _AlgPolicy, class _Iterator, class _Compare>
constexpr void __sort_impl(_Iterator __first, _Iterator __last, _Compare &__comp) {
  if (__last - __first <= __insertion_sort_limit)
    std::__insertion_sort<_AlgPolicy>(__first, __last, __comp);
  else
    std::__heap_sort<_AlgPolicy>(__first, __last, __comp);
}

template <class _Iterator, class _Compare>
constexpr void sort(_Iterator __first, _Iterator __last, _Compare __comp) {
  std::__sort_impl<_ClassicAlgPolicy>(std::move(__first), std::move(__last), __comp);
}

template <class _Iterator> constexpr void sort(_Iterator __first, _Iterator __last) {
  std::sort(std::move(__first), std::move(__last), __less<>());
}

// libc++'s nth_element, which is a loop, expects the next two from this header.

/// Returns whether anything moved.
template <class _AlgPolicy, class _Compare, class _Iterator>
constexpr bool __sort3(_Iterator __a, _Iterator __b, _Iterator __c, _Compare __comp) {
  bool __moved = false;
  auto __order = [&](_Iterator __low, _Iterator __high) {
    if (__comp(*__high, *__low)) {
      _IterOps<_AlgPolicy>::iter_swap(__low, __high);
      __moved = true;
    }
  };
  __order(__a, __b);
  __order(__b, __c);
  __order(__a, __b);
  return __moved;
}

template <class _AlgPolicy, class _Compare, class _Iterator>
constexpr void __selection_sort(_Iterator __first, _Iterator __last, _Compare __comp) {
  std::__insertion_sort<_AlgPolicy>(__first, __last, __comp);
}

_LIBCPP_END_NAMESPACE_STD
