// Arrays that a workgroup shares. They start uninitialized.
#pragma once

#include <vkk/kernel/view.h>

namespace vkk {
namespace detail {

template <class T, index_t... Extent> struct shared_array {
  static_assert(sizeof...(Extent) > 0 && ((Extent > 0) && ...),
                "a shared array needs positive extents, as in shared<float, 16, 16>()");
  static_assert(__is_trivially_copyable(T), "a shared array's elements must be trivially copyable");

  static constexpr unsigned bytes = (sizeof(T) * ... * Extent);
  static_assert(bytes == (sizeof(T) * ... * Extent), "the shared array is too large");
  // Vector accesses and matrix loads need 16 bytes.
  static constexpr unsigned alignment = alignof(T) < 16 && bytes >= 16 ? 16 : alignof(T);
};

} // namespace detail

// On the host, a call site is told by its place in the source, and by a type of its own where one
// macro holds several.
#ifdef __VKKC__
#define VKK_SITE_TYPE
#define VKK_MARK_SITE(site) static_cast<void>(site)
#else
#define VKK_SITE_TYPE , class Site = decltype([] {})
#define VKK_MARK_SITE(site) site.mark_array<Site, T>()
#endif

/// Each call site is one array for each workgroup.
template <class T, index_t... Extent VKK_SITE_TYPE>
view<T, sizeof...(Extent)> shared(detail::call_site site = {}) {
  using array = detail::shared_array<T, Extent...>;
  VKK_MARK_SITE(site);
  return {static_cast<T*>(builtin::shared_memory(array::bytes, array::alignment)), Extent...};
}

/// The first extent is `count`, at most `Capacity`. If it follows from `spec` parameters, the array
/// takes only that much room.
template <class T, index_t Capacity, index_t... Extent VKK_SITE_TYPE>
view<T, 1 + sizeof...(Extent)> shared(index_t count, detail::call_site site = {}) {
  using array = detail::shared_array<T, Capacity, Extent...>;
  VKK_MARK_SITE(site);
  void* elements = builtin::shared_memory(array::bytes, array::alignment);
  builtin::use_only(elements, static_cast<int>(count), Capacity, array::bytes / Capacity);
  return {static_cast<T*>(elements), count, Extent...};
}

#undef VKK_SITE_TYPE
#undef VKK_MARK_SITE

/// A kernel parameter: a workgroup array whose length the launch gives.
template <class T> class shared_view : public view<T> {
public:
  shared_view(const shared_view&) = default;
  constexpr explicit shared_view(view<T> elements) : view<T>(elements) {}
  using view<T>::operator=;
};

} // namespace vkk
