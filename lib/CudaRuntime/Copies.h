// Copies and fills, as work for a stream or a graph. Making one checks its arguments.
#pragma once

#include "Streams.h"

namespace vkk::cuda {

Work copying(const cudaMemcpy3DParms &given);
Work copying(void *to, const void *from, std::size_t bytes, cudaMemcpyKind kind);
Work filling(const cudaMemsetParams &fill);

} // namespace vkk::cuda
