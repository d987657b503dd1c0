// The compound assignments of what `a[indices]`, `a[mask]` and `reshape` give. Such a proxy has
// `current()`, the array to compute from, and `update<Operand>(result)`.
#pragma once

#include <vkk/kernel.h>

namespace vkk {
namespace detail {

template <class Proxy>
concept updatable =
    array_proxy<plain<Proxy>> && requires(Proxy&& proxy) { static_cast<Proxy&&>(proxy).current(); };

} // namespace detail

#define VKK_PROXY_OPERATOR(op)                                                                     \
  template <detail::updatable Proxy, detail::array_operand Operand>                                \
  void operator op##=(Proxy&& proxy, const Operand& operand) {                                     \
    proxy.template update<Operand>(static_cast<Proxy&&>(proxy).current() op operand);              \
  }
VKK_PROXY_OPERATOR(+)
VKK_PROXY_OPERATOR(-)
VKK_PROXY_OPERATOR(*)
VKK_PROXY_OPERATOR(/)
VKK_PROXY_OPERATOR(%)
VKK_PROXY_OPERATOR(&)
VKK_PROXY_OPERATOR(|)
VKK_PROXY_OPERATOR(^)
VKK_PROXY_OPERATOR(<<)
VKK_PROXY_OPERATOR(>>)
#undef VKK_PROXY_OPERATOR

} // namespace vkk
