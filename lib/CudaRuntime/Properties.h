#pragma once

#include <cuda_runtime_api.h>

namespace vkk::cuda {

/// Of the program's device.
const cudaDeviceProp &properties();

} // namespace vkk::cuda
