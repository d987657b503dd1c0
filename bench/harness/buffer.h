#pragma once

#include <vkk/runtime.h>

namespace bench {

/// An array, and the memory that holds the same bytes for CUDA.
struct Buffer {
  vkk::Array array;
  std::shared_ptr<void> in_cuda;

  /// With each 16 bytes of the last axis as one element.
  Buffer as_vectors() const {
    vkk::Geometry geometry = array.geometry();
    std::size_t last = array.rank() - 1;
    geometry.shape[last] /= 16 / geometry.type.size;
    geometry.byte_strides[last] = 16;
    geometry.type = vkk::ElementType::record(16);
    return {array.viewed(geometry), in_cuda};
  }
  Buffer transposed() const { return {array.transposed(), in_cuda}; }
};

} // namespace bench
