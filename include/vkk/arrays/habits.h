// The members of NumPy's arrays, each as an error that gives our spelling.
#pragma once

#include <vkk/kernel.h>

#ifdef __VKKC__

// Otherwise `a[i, j]` compiles, and means `a[j]`.
#pragma clang diagnostic error "-Wdeprecated-comma-subscript"

namespace vkk::detail {

#define VKK_ATTRIBUTE(name, advice) static const int name VKK_MISTAKE("write " advice);
#define VKK_METHOD(name, advice)                                                                   \
  template <class... Argument> int name(const Argument&...) const VKK_MISTAKE("write " advice);
#define VKK_REDUCTION(name) VKK_METHOD(name, #name "(a), or " #name "(a, axis<k>)")

template <class Array>
  requires true
struct numpy_members<Array> {
  static const index_t shape[8] VKK_MISTAKE("write a.extent(k) for a.shape[k]");
  static const Array& T VKK_MISTAKE("write transpose(a)");
  VKK_ATTRIBUTE(ndim, "a.rank")
  VKK_ATTRIBUTE(dtype, "decltype(a)::value_type")
  VKK_METHOD(astype, "cast<T>(a)")
  VKK_METHOD(clip, "clamp(a, low, high)")
  VKK_METHOD(copy, "eval(a)")
  VKK_METHOD(dot, "matmul(a, b)")
  VKK_METHOD(fill, "a = value")
  VKK_METHOD(flatten, "reshape(a, -1)")
  VKK_METHOD(ravel, "reshape(a, -1)")
  VKK_METHOD(reshape, "reshape(a, m, n)")
  VKK_METHOD(std, "stddev(a), or stddev(a, axis<k>)")
  VKK_METHOD(transpose, "transpose(a), or transpose<1, 0, 2>(a)")
  VKK_REDUCTION(all)
  VKK_REDUCTION(any)
  VKK_REDUCTION(argmax)
  VKK_REDUCTION(argmin)
  VKK_REDUCTION(cumsum)
  VKK_REDUCTION(max)
  VKK_REDUCTION(mean)
  VKK_REDUCTION(min)
  VKK_REDUCTION(prod)
  VKK_REDUCTION(sum)
  VKK_REDUCTION(var)
};

#undef VKK_ATTRIBUTE
#undef VKK_METHOD
#undef VKK_REDUCTION

} // namespace vkk::detail

#endif
