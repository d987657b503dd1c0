// The suite through vkkc's C++ runtime, from a bundle whose arrays are bound by descriptors, as
// those of C++ kernels are. WIDE_BUNDLE is the bundle's folder, beside the program.
#pragma once

#include <vkk/runtime.h>

#include "cuda_in_threads.h"

#ifndef WIDE_BUNDLE
#define WIDE_BUNDLE "kernels.vkk"
#endif

namespace platform {

inline const vkk::Queue& queue() {
  static const vkk::Queue only = vkk::Device::open().queue();
  return only;
}

/// What the cases take for a pointer is the address of such an array.
inline const vkk::Array& array_at(const void* memory) {
  return *static_cast<const vkk::Array*>(memory);
}

inline void* allocate(size_t bytes) {
  return new vkk::Array(vkk::Array::empty<uint8_t>(queue(), bytes));
}

inline void release(void* memory) { delete &array_at(memory); }
inline void clear(void* memory, size_t /*bytes*/) { array_at(memory).zero(); }

inline void upload(void* to, const void* from, size_t bytes) {
  array_at(to).upload_bytes({static_cast<const std::byte*>(from), bytes});
}

inline void download(void* to, void* from, size_t bytes) {
  array_at(from).download_bytes({static_cast<std::byte*>(to), bytes});
}

template <class... Parameters>
void launch(const char* name, void (* /*kernel*/)(Parameters...), dim3 grid, dim3 block,
            Parameters... arguments) {
  static const vkk::Bundle bundle = vkk::Bundle::load(
      std::filesystem::read_symlink("/proc/self/exe").replace_filename(WIDE_BUNDLE));
  vkk::Kernel kernel = bundle.kernel(name);
  std::deque<vkk::Array> typed;
  std::vector<vkk::Argument> list;
  auto add = [&]<class T>(const T& argument) {
    vkk::ElementType type = kernel.parameters()[list.size()].type;
    if constexpr (std::is_pointer_v<T>) {
      const vkk::Array& bytes = array_at(argument);
      vkk::Geometry geometry{type, 0, bytes.size() / type.size, type.size};
      list.emplace_back(typed.emplace_back(bytes.viewed(geometry)));
    } else {
      list.emplace_back(vkk::Argument::Bytes{type, &argument});
    }
  };
  (add(arguments), ...);
  kernel.launch_list(
      queue(),
      {.global = {grid.x * block.x, grid.y * block.y, grid.z}, .local = {block.x, block.y, 1}},
      list);
}

using Mark = vkk::Event;

inline Mark mark() { return queue().mark(); }

inline double milliseconds_between(const Mark& start, const Mark& stop) {
  return 1e3 * stop.seconds_since(start);
}

} // namespace platform
