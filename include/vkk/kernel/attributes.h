// The macros of the kernel language, and what host compilers need to accept its attributes.
#pragma once

#ifdef __VKKC__

/// Put before a loop to unroll it.
#define VKK_UNROLL _Pragma("unroll")

/// `VKK_EXPORT(name, f<float, 8>);` puts an instantiation of a kernel template in the bundle.
#define VKK_EXPORT(name, ...)                                                                      \
  [[clang::annotate("vkk.export", #name)]] [[gnu::used]] static auto* const vkk_export_##name =    \
      &__VA_ARGS__

#else

#define VKK_UNROLL
#define VKK_EXPORT(name, ...) [[maybe_unused]] static auto* const vkk_export_##name = &__VA_ARGS__

#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunknown-attributes"
#elif __GNUC__ >= 13
#pragma GCC diagnostic ignored_attributes "vkk::"
#else
#pragma GCC diagnostic ignored "-Wattributes"
#endif

#endif
