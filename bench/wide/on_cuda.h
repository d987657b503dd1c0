// The suite as nvcc and vkkcc build it.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <stdexcept>

namespace platform {

inline void check(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(status));
}

inline void* allocate(size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes));
  return memory;
}

inline void release(void* memory) { cudaFree(memory); }
inline void clear(void* memory, size_t bytes) { check(cudaMemsetAsync(memory, 0, bytes)); }

inline void upload(void* to, const void* from, size_t bytes) {
  check(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice));
}

inline void download(void* to, void* from, size_t bytes) {
  check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost));
}

template <class... Parameters>
void launch(const char* /*name*/, void (*kernel)(Parameters...), dim3 grid, dim3 block,
            Parameters... arguments) {
  kernel<<<grid, block>>>(arguments...);
  check(cudaGetLastError());
}

using Mark = std::shared_ptr<std::remove_pointer_t<cudaEvent_t>>;

inline Mark mark() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event));
  check(cudaEventRecord(event));
  return {event, cudaEventDestroy};
}

inline double milliseconds_between(const Mark& start, const Mark& stop) {
  float milliseconds = 0;
  check(cudaEventSynchronize(stop.get()));
  check(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()));
  return milliseconds;
}

} // namespace platform
