// Lets runners.py and array_harness.py launch a kernel in host mode. They pass a view as its
// address, extents and strides, an integer as a long, and any other number as a double.
#pragma once

#include <vkk/kernel.h>

#include <string>

namespace host_entry {

template <vkk::detail::arithmetic T> T read(const long*& words, T* /*type*/) {
  if constexpr (vkk::detail::integer<T>)
    return static_cast<T>(*words++);
  else
    return static_cast<T>(__builtin_bit_cast(double, *words++));
}

template <class T, int Rank, class Layout>
vkk::view<T, Rank, Layout> read(const long*& words, vkk::view<T, Rank, Layout>* /*type*/) {
  auto* data = __builtin_bit_cast(T*, *words++);
  vkk::index_t extents[Rank], strides[Rank];
  for (vkk::index_t& extent : extents)
    extent = static_cast<vkk::index_t>(*words++);
  for (vkk::index_t& stride : strides)
    stride = static_cast<vkk::index_t>(*words++);
  return vkk::view<T, Rank, vkk::strided>(data, extents, strides);
}

template <auto Kernel, class = decltype(Kernel)> struct Call;

template <auto Kernel, class... Parameter> struct Call<Kernel, void (*)(Parameter...)> {
  explicit Call(Parameter... arguments) { Kernel(arguments...); }
  // Braces read the arguments from left to right.
  static void with(const long* words) { Call{read(words, static_cast<Parameter*>(nullptr))...}; }
};

/// Gives the fault's message, or null. One signature for all kernels keeps the build short.
inline const char* launch(void (*kernel)(const long*), bool is_alone, const long* words) {
  static std::string message;
  try {
    if (is_alone)
      vkk::host::launch(kernel, 1, words);
    else
      vkk::host::launch(kernel, {}, words);
    return nullptr;
  } catch (const vkk::host::fault& fault) {
    return (message = fault.what()).c_str();
  }
}

} // namespace host_entry

#define HOST_ENTRY(kernel)                                                                         \
  extern "C" const char* launch_##kernel(bool is_alone, const long* words) {                       \
    return host_entry::launch(host_entry::Call<kernel>::with, is_alone, words);                    \
  }
