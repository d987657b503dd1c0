// The memory behind texture and surface objects.
#pragma once

#include "Allocations.h"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <vector>

/// Dense device memory.
struct cudaArray {
  cudaChannelFormatDesc channels;
  cudaExtent extent; ///< As the program gave it, with zeros for the axes that it lacks.
  unsigned flags;
  void *memory;

  bool is_layered() const { return (flags & cudaArrayLayered) != 0; }
  bool is_cube() const { return (flags & cudaArrayCubemap) != 0; }
  std::size_t texel_bytes() const {
    return (channels.x + channels.y + channels.z + channels.w) / 8;
  }
  std::size_t rows() const { return std::max<std::size_t>(extent.height, 1); }
  std::size_t slices() const { return std::max<std::size_t>(extent.depth, 1); }
  cudaPitchedPtr pitched() const {
    return {memory, extent.width * texel_bytes(), extent.width, rows()};
  }
};

struct cudaMipmappedArray {
  std::vector<cudaArray> levels;
};

namespace vkk::cuda {

/// Its memory must lie in one.
Allocation allocation_of(const cudaArray &array);

/// Throws unless they are one, two or four equal channels of a width that their kind has.
void check_channels(const cudaChannelFormatDesc &channels);

/// The same copy, with pointers in place of its arrays.
cudaMemcpy3DParms without_arrays(cudaMemcpy3DParms copy);

} // namespace vkk::cuda
