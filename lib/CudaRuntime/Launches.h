#pragma once

#include "Streams.h"

namespace vkk::cuda {

struct Configuration {
  dim3 grid, block;
  std::size_t shared_bytes = 0;
  cudaStream_t stream = nullptr;
};

/// Copies the arguments.
Work launching(const void *handle, const Configuration &configuration, void **arguments);

/// Compiles the pipeline that such a launch needs.
void prepare_launch(const void *handle, const Configuration &configuration);

} // namespace vkk::cuda
