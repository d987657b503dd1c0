#include "export.cuh"

#include <cstring>

using bench::message;

static const char* open_device(const unsigned char* uuid) {
  int count = 0;
  if (const char* error = message(cudaGetDeviceCount(&count)))
    return error;
  for (int device = 0; device < count; ++device) {
    cudaDeviceProp properties;
    if (const char* error = message(cudaGetDeviceProperties(&properties, device)))
      return error;
    if (std::memcmp(properties.uuid.bytes, uuid, sizeof properties.uuid.bytes) == 0)
      return message(cudaSetDevice(device));
  }
  return "the Vulkan device is not one of CUDA's";
}

static const char* mark(void** event) {
  cudaEvent_t made;
  if (const char* error = message(cudaEventCreate(&made)))
    return error;
  *event = made;
  return message(cudaEventRecord(made));
}

static const char* milliseconds_between(float* time, void* earlier, void* later) {
  if (const char* error = message(cudaEventSynchronize(cudaEvent_t(later))))
    return error;
  return message(cudaEventElapsedTime(time, cudaEvent_t(earlier), cudaEvent_t(later)));
}

#define QUOTED(text) #text
#define VERSION(major, minor) "nvcc " QUOTED(major) "." QUOTED(minor)

extern "C" const bench::CudaPlugin cuda_plugin{
    VERSION(__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__),
    open_device,
    [](void** memory, std::size_t bytes) { return message(cudaMalloc(memory, bytes)); },
    [](void* memory) { return message(cudaFree(memory)); },
    [](void* to, const void* from, std::size_t bytes) {
      return message(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    },
    [](void* memory, int byte, std::size_t bytes) {
      return message(cudaMemset(memory, byte, bytes));
    },
    mark,
    [](void* event) { return message(cudaEventDestroy(cudaEvent_t(event))); },
    milliseconds_between};
