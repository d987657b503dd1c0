// Replaces libc++'s std::stable_partition, which recurses and allocates.
//
// Partitioned blocks are joined as a binary counter carries: a block takes in its left neighbour of
// the same size with one rotation. That calls the predicate once for each element, as the standard
// requires, and makes O(n log n) swaps.
#pragma once

#include <__algorithm/inplace_merge.h>

_LIBCPP_BEGIN_NAMESPACE_STD

template <class _AlgPolicy, class _Iterator, class _Predicate, class _Category>
_Iterator __stable_partition(_Iterator __first, _Iterator __last, _Predicate &&__pred, _Category) {
  using _Ops = _IterOps<_AlgPolicy>;
  using _Distance = decltype(_Ops::distance(__first, __last));
  // For each waiting block of 2^level elements, how many the predicate rejected.
  _Distance __rejected[8 * sizeof(_Distance)];
  _Iterator __boundary = __first;
  _Distance __seen = 0;
  for (_Iterator __end = __first; __end != __last; ++__seen) {
    _Iterator __begin = __end++;
    __boundary = __pred(*__begin) ? __end : __begin;
    int __level = 0;
    for (_Distance __waiting = __seen, __size = 1; __waiting != 0;
         __waiting /= 2, __size *= 2, ++__level) {
      if (__waiting % 2 != 0) {
        __boundary = std::__rotate_by_reversal<_AlgPolicy>(_Ops::prev(__begin, __rejected[__level]),
                                                           __begin, __boundary);
        __begin = _Ops::prev(__begin, __size);
      } else if (__end != __last) {
        break;
      }
    }
    __rejected[__level] = _Ops::distance(__boundary, __end);
  }
  return __boundary;
}

template <class _Iterator, class _Predicate>
_Iterator stable_partition(_Iterator __first, _Iterator __last, _Predicate __pred) {
  return std::__stable_partition<_ClassicAlgPolicy>(__first, __last, __pred,
                                                    bidirectional_iterator_tag());
}

_LIBCPP_END_NAMESPACE_STD
