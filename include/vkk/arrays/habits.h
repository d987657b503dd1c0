// NumPy's spellings that are not ours, each as an error that gives the right one.
#pragma once

#include <vkk/kernel.h>

namespace vkk {

// The template parameter `int` keeps these out of a call that names a type.
#define VKK_NEEDS_TYPE(name, arguments)                                                            \
  template <int = 0, detail::index_like... Extent>                                                 \
  int name(Extent...)                                                                              \
      VKK_MISTAKE("name the type of the elements, as in " #name "<float>" arguments);
VKK_NEEDS_TYPE(empty, "(m, n)")
VKK_NEEDS_TYPE(zeros, "(m, n)")
VKK_NEEDS_TYPE(ones, "(m, n)")
VKK_NEEDS_TYPE(eye, "(n)")
VKK_NEEDS_TYPE(uniform, "(seed, m, n)")
VKK_NEEDS_TYPE(normal, "(seed, m, n)")
#undef VKK_NEEDS_TYPE

namespace detail {
/// What a list in braces converts to, and nothing else does.
struct braces {
  template <class... T>
    requires(sizeof...(T) > 1)
  braces(const T&...);
};
} // namespace detail

#define VKK_NO_BRACES(example) VKK_MISTAKE("write the list without braces, as in " example)
template <class T = void> int empty(detail::braces) VKK_NO_BRACES("empty<float>(m, n)");
template <class T = void> int zeros(detail::braces) VKK_NO_BRACES("zeros<float>(m, n)");
template <class T = void> int ones(detail::braces) VKK_NO_BRACES("ones<float>(m, n)");
int reshape(const auto&, detail::braces) VKK_NO_BRACES("reshape(a, m, n)");
int broadcast_to(const auto&, detail::braces) VKK_NO_BRACES("broadcast_to(a, m, n)");
int concatenate(detail::braces, auto...) VKK_NO_BRACES("concatenate(a, b, axis<1>)");
#undef VKK_NO_BRACES

int transpose(const detail::array_like auto&, int, int, auto...)
    VKK_MISTAKE("write transpose<1, 0>(a) for transpose(a, 1, 0)");
int flip(const detail::array_like auto&, int) VKK_MISTAKE("write flip(a, axis<1>) for flip(a, 1)");
int roll(const detail::array_like auto&, detail::signed_long, int)
    VKK_MISTAKE("write roll(a, n, axis<1>) for roll(a, n, 1)");
int take(const detail::array_like auto&, const auto&, int)
    VKK_MISTAKE("write take(a, indices, axis<1>) for take(a, indices, 1)");
int take_along_axis(const detail::array_like auto&, const auto&, int)
    VKK_MISTAKE("write take_along_axis(a, indices, axis<1>) for take_along_axis(a, indices, 1)");
int sliding_window(const detail::array_like auto&, detail::signed_long, int)
    VKK_MISTAKE("write sliding_window(a, n, axis<1>) for sliding_window(a, n, 1)");
int where(const detail::array_like auto&) VKK_MISTAKE(
    "write where(mask, a, b) to choose, or compress(mask, arange(n), out) for the indices");

} // namespace vkk

#ifdef __VKKC__

// Otherwise `a[i, j]` compiles, and means `a[j]`.
#pragma clang diagnostic error "-Wdeprecated-comma-subscript"

namespace vkk::detail {

#define VKK_ATTRIBUTE(advice) __attribute__((unavailable("write " advice)))
#define VKK_METHOD(name, advice)                                                                   \
  template <class... Argument> int name(const Argument&...) const VKK_MISTAKE("write " advice);
#define VKK_REDUCTION(name) VKK_METHOD(name, #name "(a), or " #name "(a, axis<k>)")

template <class Array>
  requires true
struct numpy_members<Array> {
  static const index_t shape[8] VKK_ATTRIBUTE("a.extent(k) for a.shape[k]");
  static const Array& T VKK_ATTRIBUTE("transpose(a)");
  static const int ndim VKK_ATTRIBUTE("a.rank");
  static const int dtype VKK_ATTRIBUTE("decltype(a)::value_type");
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
