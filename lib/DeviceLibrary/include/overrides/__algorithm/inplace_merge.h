// Replaces libc++'s std::inplace_merge, which recurses and allocates, with merging by rotation.
//
// A step cuts the longer run in half, finds where that element belongs in the other run, and
// rotates the two inner pieces, which leaves two smaller merges side by side. No stack is needed to
// find the second one again: everything before it is in its final place, so its runs meet at the
// next descent in the range.
#pragma once

#include <__algorithm/comp.h>
#include <__algorithm/iterator_operations.h>
#include <__config>
#include <__iterator/iterator_traits.h>
#include <__utility/move.h>

_LIBCPP_BEGIN_NAMESPACE_STD

/// Three reversals in one loop, since every call is inlined. Returns where `*__first` went.
template <class _AlgPolicy, class _Iterator>
constexpr _Iterator __rotate_by_reversal(_Iterator __first, _Iterator __middle, _Iterator __last) {
  using _Ops = _IterOps<_AlgPolicy>;
  if (__first == __middle)
    return __last;
  if (__middle == __last)
    return __first;
  for (int __pass = 0; __pass < 3; ++__pass) {
    _Iterator __low = __pass == 1 ? __middle : __first;
    _Iterator __high = __pass == 0 ? __middle : __last;
    for (; __low != __high && __low != --__high; ++__low)
      _Ops::iter_swap(__low, __high);
  }
  return _Ops::next(__first, _Ops::distance(__middle, __last));
}

/// The first position where `__pred` fails, given that it holds for a prefix.
template <class _AlgPolicy, class _Iterator, class _Predicate>
constexpr _Iterator __end_of_prefix(_Iterator __first, _Iterator __last, _Predicate __pred) {
  using _Ops = _IterOps<_AlgPolicy>;
  for (auto __count = _Ops::distance(__first, __last); __count > 0;) {
    _Iterator __probe = _Ops::next(__first, __count / 2);
    if (__pred(__probe)) {
      __first = ++__probe;
      __count = (__count - 1) / 2;
    } else {
      __count /= 2;
    }
  }
  return __first;
}

template <class _Iterator, class _Compare>
constexpr _Iterator __end_of_run(_Iterator __first, _Iterator __last, _Compare &__comp) {
  if (__first == __last)
    return __last;
  _Iterator __next = __first;
  while (++__next != __last && !__comp(*__next, *__first))
    __first = __next;
  return __next;
}

template <class _AlgPolicy, class _Iterator, class _Compare>
constexpr void __inplace_merge(_Iterator __first, _Iterator __middle, _Iterator __last,
                               _Compare &&__comp) {
  using _Ops = _IterOps<_AlgPolicy>;
  _Iterator __end = __last;
  while (true) {
    if (__first == __middle || __middle == __end) {
      __first = __end;
      __middle = std::__end_of_run(__first, __last, __comp);
      if (__middle == __last)
        return;
      _Iterator __largest = _Ops::prev(__middle);
      __end = _Ops::next(__middle);
      while (__end != __last && __comp(*__end, *__largest))
        ++__end;
    }
    auto __left = _Ops::distance(__first, __middle);
    auto __right = _Ops::distance(__middle, __end);
    _Iterator __left_cut = __first, __right_cut = __middle;
    // The chosen element lands in its final place, between the two smaller merges.
    bool __from_left = __left >= __right;
    if (__from_left) {
      __left_cut = _Ops::next(__first, __left / 2);
      __right_cut = std::__end_of_prefix<_AlgPolicy>(
          __middle, __end, [&](_Iterator __at) { return __comp(*__at, *__left_cut); });
    } else {
      __right_cut = _Ops::next(__middle, __right / 2);
      __left_cut = std::__end_of_prefix<_AlgPolicy>(
          __first, __middle, [&](_Iterator __at) { return !__comp(*__right_cut, *__at); });
      ++__right_cut;
    }
    __end = std::__rotate_by_reversal<_AlgPolicy>(__left_cut, __middle, __right_cut);
    __middle = __left_cut;
    if (!__from_left)
      --__end;
  }
}

template <class _Iterator, class _Compare>
void inplace_merge(_Iterator __first, _Iterator __middle, _Iterator __last, _Compare __comp) {
  std::__inplace_merge<_ClassicAlgPolicy>(__first, __middle, __last, __comp);
}

template <class _Iterator>
void inplace_merge(_Iterator __first, _Iterator __middle, _Iterator __last) {
  std::inplace_merge(__first, __middle, __last, __less<>());
}

_LIBCPP_END_NAMESPACE_STD
