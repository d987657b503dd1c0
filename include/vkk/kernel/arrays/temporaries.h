// Keeps a temporary local array alive for the expressions that are made from it, as in
// `auto e = weights() * x;`. vkkc does that itself, for nothing. On the host each function that
// gives an expression has a second overload, which moves such an array to the heap.
#pragma once

#include <vkk/kernel/arrays/expression.h>

#ifdef __VKKC__

namespace vkk::detail {
template <class Operand> Operand&& keep_if_temporary(Operand&& operand) {
  return static_cast<Operand&&>(operand);
}
} // namespace vkk::detail

#define VKK_KEEP_TEMPORARIES(name)
#define VKK_KEEP_UNARY_TEMPORARY(op)
#define VKK_KEEP_BINARY_TEMPORARIES(op)

#else

#include <memory>

namespace vkk::detail {

/// `T` is what a forwarding reference deduces, so an lvalue is never one.
template <class T>
concept temporary_local = requires { typename T::owns_elements; };

struct keep_alive {
  std::shared_ptr<const void> array;
  template <class T> T operator()(const T& element) const { return element; }
};

template <class Operand> decltype(auto) keep_if_temporary(Operand&& operand) {
  if constexpr (temporary_local<Operand>) {
    auto copy = std::make_shared<const Operand>(operand);
    return lazy_call(keep_alive{copy}, *copy);
  } else {
    return static_cast<const plain<Operand>&>(operand);
  }
}

} // namespace vkk::detail

#define VKK_KEEP_TEMPORARIES(name)                                                                 \
  template <class... T>                                                                            \
    requires(detail::temporary_local<T> || ...)                                                    \
  auto name(T&&... operand) {                                                                      \
    return name(detail::keep_if_temporary(static_cast<T&&>(operand))...);                          \
  }
#define VKK_KEEP_UNARY_TEMPORARY(op)                                                               \
  template <detail::temporary_local A> auto operator op(A&& a) {                                   \
    return op detail::keep_if_temporary(static_cast<A&&>(a));                                      \
  }
#define VKK_KEEP_BINARY_TEMPORARIES(op)                                                            \
  template <class A, class B>                                                                      \
    requires(detail::temporary_local<A> || detail::temporary_local<B>) &&                          \
            detail::array_operands<detail::plain<A>, detail::plain<B>>                             \
  auto operator op(A&& a, B&& b) {                                                                 \
    return detail::keep_if_temporary(static_cast<A&&>(a))                                          \
        op detail::keep_if_temporary(static_cast<B&&>(b));                                         \
  }

namespace vkk {

template <class Function, class... T>
  requires(detail::temporary_local<T> || ...)
auto map(Function function, T&&... operand) {
  return vkk::map(function, detail::keep_if_temporary(static_cast<T&&>(operand))...);
}

template <class T, detail::temporary_local Array> auto cast(Array&& array) {
  return vkk::cast<T>(detail::keep_if_temporary(static_cast<Array&&>(array)));
}

} // namespace vkk

#endif
