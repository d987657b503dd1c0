// Marks what the runtime's library exports, for C and C++.
//
// A program that links the static library defines VKK_STATIC, as `vkkc::runtime` and pkg-config do
// for it. Only the library's own build defines VKK_BUILDING_LIBRARY.
#ifndef VKK_RUNTIME_EXPORT_H
#define VKK_RUNTIME_EXPORT_H

#if defined(_WIN32) || defined(__CYGWIN__)
#if defined(VKK_BUILDING_LIBRARY)
#define VKK_API __declspec(dllexport)
#elif defined(VKK_STATIC)
#define VKK_API
#else
#define VKK_API __declspec(dllimport)
#endif
#elif defined(__GNUC__)
// In a static build too, so that a vkk::Error is one type in all of a program's shared objects.
#define VKK_API __attribute__((visibility("default")))
#else
#define VKK_API
#endif

#endif
