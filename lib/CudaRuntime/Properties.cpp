// Describes a Vulkan device in CUDA's terms. What Vulkan does not tell gets a value that is usual
// for compute capability 8.0, since programs size their grids by it, or divide by it.
#include "Properties.h"

#include "Context.h"
#include "Errors.h"

#include <algorithm>
#include <thread>

namespace vkk::cuda {
namespace {

constexpr std::uint32_t max_block_threads = 1024;
constexpr int usual_compute_units = 32;

int compute_units_of(const DeviceInfo &info) {
  if (info.limits.compute_units != 0)
    return static_cast<int>(info.limits.compute_units);
  return info.kind == DeviceKind::cpu
             ? static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U))
             : usual_compute_units;
}

cudaDeviceProp describe(const DeviceInfo &info) {
  const DeviceLimits &limits = info.limits;
  cudaDeviceProp device{};
  info.name.copy(device.name, sizeof device.name - 1);
  std::string_view("vulkan").copy(device.gcnArchName, sizeof device.gcnArchName - 1);
  device.totalGlobalMem = limits.memory_bytes;
  device.sharedMemPerBlock = device.sharedMemPerBlockOptin = limits.max_shared_bytes;
  device.sharedMemPerMultiprocessor = limits.max_shared_bytes;
  device.maxThreadsPerBlock = static_cast<int>(std::min(limits.max_invocations, max_block_threads));
  for (std::size_t axis = 0; axis < 3; ++axis) {
    device.maxThreadsDim[axis] = static_cast<int>(
        std::min(limits.max_workgroup_size[axis], axis == 2 ? 64 : max_block_threads));
    device.maxGridSize[axis] = axis == 0 ? INT_MAX : 65535;
  }
  device.multiProcessorCount = compute_units_of(info);
  device.integrated = info.kind == DeviceKind::discrete_gpu ? 0 : 1;

  device.major = 8;
  device.warpSize = 32;
  device.totalConstMem = 64 << 10;
  device.memPitch = INT_MAX;
  device.regsPerBlock = device.regsPerMultiprocessor = 64 << 10;
  device.maxThreadsPerMultiProcessor = 2048;
  device.maxBlocksPerMultiProcessor = 32;
  device.clockRate = device.memoryClockRate = 1'000'000;
  device.memoryBusWidth = 256;
  device.l2CacheSize = 4 << 20;
  device.singleToDoublePrecisionPerfRatio = 2;
  device.textureAlignment = device.texturePitchAlignment = device.surfaceAlignment = 256;
  device.maxTexture1DLinear = 1 << 28;
  device.maxTexture1D = device.maxTextureCubemap = device.maxSurface1D = 1 << 16;
  for (std::span<int> extents : std::initializer_list<std::span<int>>{
           device.maxTexture2D, device.maxTexture3D, device.maxTexture1DLayered,
           device.maxTexture2DLayered, device.maxTexture2DLinear, device.maxSurface2D,
           device.maxSurface3D})
    std::ranges::fill(extents, 1 << 16);
  device.deviceOverlap = device.asyncEngineCount = 1;
  device.canMapHostMemory = device.unifiedAddressing = device.hostRegisterSupported = 1;
  device.managedMemory = device.concurrentManagedAccess = device.memoryPoolsSupported = 1;
  return device;
}

// A program reads back what it has set, though nothing acts on it.
std::array<std::atomic<std::size_t>, cudaLimitPersistingL2CacheSize + 1> program_limits = {
    1024, Context::print_bytes};
std::atomic<cudaFuncCache> cache_preference = cudaFuncCachePreferNone;

std::atomic<std::size_t> &limit_at(cudaLimit limit) {
  require(static_cast<std::size_t>(limit) < program_limits.size(), cudaErrorUnsupportedLimit);
  return program_limits[limit];
}

} // namespace

const cudaDeviceProp &properties() {
  static const cudaDeviceProp described = describe(Context::get().device.info());
  return described;
}

} // namespace vkk::cuda

using namespace vkk::cuda;

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *described, int device) {
  return guarded([&] {
    check_device(device);
    result_in(described) = properties();
  });
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  return guarded([&] {
    check_device(device);
    switch (attribute) {
#define VKKCC_CASE(name, number, member)                                                           \
  case number: result_in(value) = static_cast<int>(properties().member); return;
      VKKCC_DEVICE_ATTRIBUTES(VKKCC_CASE)
#undef VKKCC_CASE
    }
    throw Failure{cudaErrorInvalidValue};
  });
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
  return guarded([&] { result_in(value) = limit_at(limit); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return guarded([&] { limit_at(limit) = value; });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *preference) {
  return guarded([&] { result_in(preference) = cache_preference; });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  cache_preference = preference;
  return cudaSuccess;
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) { return cudaSuccess; }

cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaRuntimeGetVersion(int *version) {
  return guarded([&] { result_in(version) = CUDART_VERSION; });
}
