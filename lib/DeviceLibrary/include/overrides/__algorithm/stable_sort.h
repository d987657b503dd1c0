// Replaces libc++'s std::stable_sort, which recurses and allocates, with a bottom-up merge sort in
// place: O(n log^2 n).
#pragma once

#include <__algorithm/inplace_merge.h>
#include <__algorithm/sort.h>

_LIBCPP_BEGIN_NAMESPACE_STD

template <class _AlgPolicy, class _Iterator, class _Compare>
constexpr void __stable_sort_impl(_Iterator __first, _Iterator __last, _Compare &__comp) {
  using _Distance = decltype(__last - __first);
  _Distance __size = __last - __first;
  auto __at = [&](_Distance __index) { return __index < __size ? __first + __index : __last; };
  for (_Distance __start = 0; __start < __size; __start += __insertion_sort_limit)
    std::__insertion_sort<_AlgPolicy>(__at(__start), __at(__start + __insertion_sort_limit),
                                      __comp);
  for (_Distance __width = __insertion_sort_limit; __width < __size; __width *= 2)
    for (_Distance __start = 0; __start + __width < __size; __start += 2 * __width)
      std::__inplace_merge<_AlgPolicy>(__at(__start), __at(__start + __width),
                                       __at(__start + 2 * __width), __comp);
}

template <class _Iterator, class _Compare>
void stable_sort(_Iterator __first, _Iterator __last, _Compare __comp) {
  std::__stable_sort_impl<_ClassicAlgPolicy>(__first, __last, __comp);
}

template <class _Iterator> void stable_sort(_Iterator __first, _Iterator __last) {
  std::stable_sort(__first, __last, __less<>());
}

_LIBCPP_END_NAMESPACE_STD
