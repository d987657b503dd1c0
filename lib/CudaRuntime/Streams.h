#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <vector>

namespace vkk::cuda {

/// Puts a launch, a copy or a fill in the queue, or waits for the queue and calls the host.
using Work = std::function<void()>;

/// Does it now, or keeps it if the stream is being captured.
void submit(cudaStream_t stream, Work work);
void refuse_if_capturing(cudaStream_t stream);

Work calling(cudaHostFn_t function, void *data);

void begin_capture(cudaStream_t stream);
/// In an order that suits all the streams which have joined the capture.
std::vector<Work> end_capture(cudaStream_t stream);

} // namespace vkk::cuda
