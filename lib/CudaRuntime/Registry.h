// The kernels and variables that a program's objects register as it starts, by their handles.
#pragma once

#include "Allocations.h"

#include <vkk/runtime/image.h>

namespace vkk::cuda {

/// An image that the compiler has added for a texture object among the parameters.
struct AddedTexture {
  std::size_t object_start;
  Image stand_in;
};

struct RegisteredKernel {
  Kernel kernel;
  /// Where each of the source's parameters starts, when they are laid end to end, and then the end.
  std::vector<std::size_t> starts;
  /// Where those bytes hold pointers.
  std::vector<std::size_t> pointers;
  std::size_t static_shared_bytes = 0;
  std::vector<AddedTexture> textures{};
};

// These load the bundle when it is first needed, and throw for a handle that is unknown.
const RegisteredKernel &find_kernel(const void *handle);
Allocation find_variable(const void *symbol);

} // namespace vkk::cuda
