// The runtime API's description of a device, and its settings.
#pragma once

#include <stddef.h>

typedef struct CUuuid_st {
  char bytes[16];
} cudaUUID_t;

/// docs/cuda-runtime.md says which of these Vulkan cannot tell.
struct cudaDeviceProp {
  char name[256];
  cudaUUID_t uuid;
  size_t totalGlobalMem, totalConstMem, memPitch;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  size_t reservedSharedMemPerBlock;
  int regsPerBlock, regsPerMultiprocessor, warpSize;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int multiProcessorCount, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
  int major, minor, clockRate, memoryClockRate, memoryBusWidth;
  int l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
  int integrated, computeMode, kernelExecTimeoutEnabled, ECCEnabled, tccDriver, isMultiGpuBoard;
  int pciBusID, pciDeviceID, pciDomainID;
  int deviceOverlap, asyncEngineCount, concurrentKernels, streamPrioritiesSupported;
  int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
  int pageableMemoryAccess, directManagedMemAccessFromHost, hostNativeAtomicSupported;
  int hostRegisterSupported, canUseHostPointerForRegisteredMem, memoryPoolsSupported;
  int globalL1CacheSupported, localL1CacheSupported, computePreemptionSupported;
  int cooperativeLaunch, cooperativeMultiDeviceLaunch, singleToDoublePrecisionPerfRatio;
  size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3];
  int maxTexture1DLayered[2], maxTexture2DLayered[3];
  int maxTextureCubemap, maxTexture1DLinear, maxTexture2DLinear[3];
  int maxSurface1D, maxSurface2D[2], maxSurface3D[3];
  char gcnArchName[256]; ///< HIP's.
};

/// The name after "cudaDevAttr", the number, and the member of cudaDeviceProp that has the value.
#define VKKCC_DEVICE_ATTRIBUTES(X)                                                                 \
  X(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                                                     \
  X(MaxBlockDimX, 2, maxThreadsDim[0])                                                             \
  X(MaxBlockDimY, 3, maxThreadsDim[1])                                                             \
  X(MaxBlockDimZ, 4, maxThreadsDim[2])                                                             \
  X(MaxGridDimX, 5, maxGridSize[0])                                                                \
  X(MaxGridDimY, 6, maxGridSize[1])                                                                \
  X(MaxGridDimZ, 7, maxGridSize[2])                                                                \
  X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                                                 \
  X(TotalConstantMemory, 9, totalConstMem)                                                         \
  X(WarpSize, 10, warpSize)                                                                        \
  X(MaxPitch, 11, memPitch)                                                                        \
  X(MaxRegistersPerBlock, 12, regsPerBlock)                                                        \
  X(ClockRate, 13, clockRate)                                                                      \
  X(TextureAlignment, 14, textureAlignment)                                                        \
  X(GpuOverlap, 15, deviceOverlap)                                                                 \
  X(MultiProcessorCount, 16, multiProcessorCount)                                                  \
  X(KernelExecTimeout, 17, kernelExecTimeoutEnabled)                                               \
  X(Integrated, 18, integrated)                                                                    \
  X(CanMapHostMemory, 19, canMapHostMemory)                                                        \
  X(ComputeMode, 20, computeMode)                                                                  \
  X(ConcurrentKernels, 31, concurrentKernels)                                                      \
  X(EccEnabled, 32, ECCEnabled)                                                                    \
  X(PciBusId, 33, pciBusID)                                                                        \
  X(PciDeviceId, 34, pciDeviceID)                                                                  \
  X(TccDriver, 35, tccDriver)                                                                      \
  X(MemoryClockRate, 36, memoryClockRate)                                                          \
  X(GlobalMemoryBusWidth, 37, memoryBusWidth)                                                      \
  X(L2CacheSize, 38, l2CacheSize)                                                                  \
  X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)                                  \
  X(AsyncEngineCount, 40, asyncEngineCount)                                                        \
  X(UnifiedAddressing, 41, unifiedAddressing)                                                      \
  X(PciDomainId, 50, pciDomainID)                                                                  \
  X(ComputeCapabilityMajor, 75, major)                                                             \
  X(ComputeCapabilityMinor, 76, minor)                                                             \
  X(StreamPrioritiesSupported, 78, streamPrioritiesSupported)                                      \
  X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)                              \
  X(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)                                      \
  X(ManagedMemory, 83, managedMemory)                                                              \
  X(IsMultiGpuBoard, 84, isMultiGpuBoard)                                                          \
  X(HostNativeAtomicSupported, 86, hostNativeAtomicSupported)                                      \
  X(SingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio)                        \
  X(PageableMemoryAccess, 88, pageableMemoryAccess)                                                \
  X(ConcurrentManagedAccess, 89, concurrentManagedAccess)                                          \
  X(ComputePreemptionSupported, 90, computePreemptionSupported)                                    \
  X(CanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem)                      \
  X(CooperativeLaunch, 95, cooperativeLaunch)                                                      \
  X(CooperativeMultiDeviceLaunch, 96, cooperativeMultiDeviceLaunch)                                \
  X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)                                      \
  X(HostRegisterSupported, 99, hostRegisterSupported)                                              \
  X(DirectManagedMemAccessFromHost, 101, directManagedMemAccessFromHost)                           \
  X(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)                                   \
  X(ReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock)                                  \
  X(MemoryPoolsSupported, 115, memoryPoolsSupported)

enum cudaDeviceAttr {
#define VKKCC_ENUMERATOR(name, number, member) cudaDevAttr##name = (number),
  VKKCC_DEVICE_ATTRIBUTES(VKKCC_ENUMERATOR)
#undef VKKCC_ENUMERATOR
};

enum cudaComputeMode {
  cudaComputeModeDefault = 0,
  cudaComputeModeExclusive = 1,
  cudaComputeModeProhibited = 2,
  cudaComputeModeExclusiveProcess = 3
};

enum cudaLimit {
  cudaLimitStackSize = 0,
  cudaLimitPrintfFifoSize = 1,
  cudaLimitMallocHeapSize = 2,
  cudaLimitDevRuntimeSyncDepth = 3,
  cudaLimitDevRuntimePendingLaunchCount = 4,
  cudaLimitMaxL2FetchGranularity = 5,
  cudaLimitPersistingL2CacheSize = 6
};

enum cudaFuncCache {
  cudaFuncCachePreferNone = 0,
  cudaFuncCachePreferShared = 1,
  cudaFuncCachePreferL1 = 2,
  cudaFuncCachePreferEqual = 3
};

enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault = 0,
  cudaSharedMemBankSizeFourByte = 1,
  cudaSharedMemBankSizeEightByte = 2
};

#define cudaDeviceScheduleAuto 0U
#define cudaDeviceScheduleSpin 1U
#define cudaDeviceScheduleYield 2U
#define cudaDeviceScheduleBlockingSync 4U
#define cudaDeviceBlockingSync 4U
#define cudaDeviceMapHost 8U
#define cudaDeviceLmemResizeToMax 16U
