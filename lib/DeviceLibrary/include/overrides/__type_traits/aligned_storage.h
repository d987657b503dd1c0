// The default alignment is the host's. libc++'s own would follow the device's `long double`.
#ifndef _LIBCPP___TYPE_TRAITS_ALIGNED_STORAGE_H
#define _LIBCPP___TYPE_TRAITS_ALIGNED_STORAGE_H

#include <__config>
#include <__cstddef/size_t.h>

_LIBCPP_BEGIN_NAMESPACE_STD

template <size_t _Size, size_t _Alignment = 16> struct aligned_storage {
  struct alignas(_Alignment) type {
    unsigned char __bytes[_Size];
  };
};

template <size_t _Size, size_t _Alignment = 16>
using aligned_storage_t = typename aligned_storage<_Size, _Alignment>::type;

_LIBCPP_END_NAMESPACE_STD

#endif
