// The members that libc++ leaves to its compiled library. The device library cannot hold them,
// since it is built by Clang itself, which puts virtual tables in an address space of their own.
#ifndef __VKK_SHARED_COUNT
#define __VKK_SHARED_COUNT

#include <__config>
#include <typeinfo>

// Only one invocation can reach a count, even in a source whose host code has threads.
#pragma push_macro("_LIBCPP_HAS_THREADS")
#undef _LIBCPP_HAS_THREADS
#define _LIBCPP_HAS_THREADS 0
#include_next <__memory/shared_count.h>
#pragma pop_macro("_LIBCPP_HAS_THREADS")

_LIBCPP_BEGIN_NAMESPACE_STD

inline __shared_count::~__shared_count() = default;
inline __shared_weak_count::~__shared_weak_count() = default;

inline void __shared_weak_count::__release_weak() noexcept {
  if (__shared_weak_owners_-- == 0)
    __on_zero_shared_weak();
}

inline __shared_weak_count *__shared_weak_count::lock() noexcept {
  if (__shared_owners_ == -1)
    return nullptr;
  ++__shared_owners_;
  return this;
}

inline const void *__shared_weak_count::__get_deleter(const type_info & /*Type*/) const noexcept {
  return nullptr;
}

_LIBCPP_END_NAMESPACE_STD

#endif
