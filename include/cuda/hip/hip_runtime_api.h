// HIP's runtime API, for C and C++. Each name stands for CUDA's, so the two can be mixed.
#pragma once

#include <cuda_runtime_api.h>
#include <vkkcc/api_hip_names.h>
#include <vkkcc/api_templates.h>

#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 2
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)

#ifdef __cplusplus
#define HIP_SYMBOL(name) name
#else
#define HIP_SYMBOL(name) (&(name))
#endif

// HIP's enums and structs need no tag in C.
typedef struct cudaDeviceProp hipDeviceProp_t;
typedef enum cudaDeviceAttr hipDeviceAttribute_t;
typedef enum cudaFuncCache hipFuncCache_t;
typedef enum cudaLimit hipLimit_t;
typedef struct cudaPointerAttributes hipPointerAttribute_t;
typedef void* hipDeviceptr_t;

#ifdef __cplusplus
extern "C" {
#endif

const char* hipGetErrorName(hipError_t error);

static inline hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned flags VKKCC_OR(0)) {
  return cudaHostAlloc(pointer, bytes, flags);
}
static inline hipError_t hipMemcpyHtoD(void* to, const void* from, size_t bytes) {
  return cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice);
}
static inline hipError_t hipMemcpyDtoH(void* to, const void* from, size_t bytes) {
  return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost);
}
static inline hipError_t hipMemcpyDtoD(void* to, const void* from, size_t bytes) {
  return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice);
}
static inline hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes,
                                             enum cudaMemcpyKind kind, hipStream_t stream) {
  hipError_t status = cudaMemcpyAsync(to, from, bytes, kind, stream);
  return status == hipSuccess ? cudaStreamSynchronize(stream) : status;
}
static inline hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                                             hipGraphNode_t* failed, char* log, size_t log_bytes) {
  (void)failed, (void)log, (void)log_bytes;
  return cudaGraphInstantiate(executable, graph, 0);
}

#ifdef __cplusplus
}

extern "C++" template <class T>
hipError_t hipHostMalloc(T** pointer, size_t bytes, unsigned flags = 0) {
  return cudaHostAlloc(pointer, bytes, flags);
}
#endif

#define hipHostFree cudaFreeHost
#define hipHostMallocDefault cudaHostAllocDefault
#define hipHostMallocPortable cudaHostAllocPortable
#define hipHostMallocMapped cudaHostAllocMapped
#define hipHostMallocWriteCombined cudaHostAllocWriteCombined
// Pinned memory is always coherent.
#define hipHostMallocCoherent cudaHostAllocDefault
#define hipHostMallocNonCoherent cudaHostAllocDefault

#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipErrorNotInitialized cudaErrorInitializationError
#define hipErrorInvalidHandle cudaErrorInvalidResourceHandle
#define hipErrorNoBinaryForGpu cudaErrorNoKernelImageForDevice

#define hipDeviceAttributeMaxThreadsPerBlock cudaDevAttrMaxThreadsPerBlock
#define hipDeviceAttributeMaxBlockDimX cudaDevAttrMaxBlockDimX
#define hipDeviceAttributeMaxBlockDimY cudaDevAttrMaxBlockDimY
#define hipDeviceAttributeMaxBlockDimZ cudaDevAttrMaxBlockDimZ
#define hipDeviceAttributeMaxGridDimX cudaDevAttrMaxGridDimX
#define hipDeviceAttributeMaxGridDimY cudaDevAttrMaxGridDimY
#define hipDeviceAttributeMaxGridDimZ cudaDevAttrMaxGridDimZ
#define hipDeviceAttributeMaxSharedMemoryPerBlock cudaDevAttrMaxSharedMemoryPerBlock
#define hipDeviceAttributeTotalConstantMemory cudaDevAttrTotalConstantMemory
#define hipDeviceAttributeWarpSize cudaDevAttrWarpSize
#define hipDeviceAttributeMaxPitch cudaDevAttrMaxPitch
#define hipDeviceAttributeMaxRegistersPerBlock cudaDevAttrMaxRegistersPerBlock
#define hipDeviceAttributeClockRate cudaDevAttrClockRate
#define hipDeviceAttributeTextureAlignment cudaDevAttrTextureAlignment
#define hipDeviceAttributeDeviceOverlap cudaDevAttrGpuOverlap
#define hipDeviceAttributeMultiprocessorCount cudaDevAttrMultiProcessorCount
#define hipDeviceAttributeKernelExecTimeout cudaDevAttrKernelExecTimeout
#define hipDeviceAttributeIntegrated cudaDevAttrIntegrated
#define hipDeviceAttributeCanMapHostMemory cudaDevAttrCanMapHostMemory
#define hipDeviceAttributeComputeMode cudaDevAttrComputeMode
#define hipDeviceAttributeConcurrentKernels cudaDevAttrConcurrentKernels
#define hipDeviceAttributeEccEnabled cudaDevAttrEccEnabled
#define hipDeviceAttributePciBusId cudaDevAttrPciBusId
#define hipDeviceAttributePciDeviceId cudaDevAttrPciDeviceId
#define hipDeviceAttributeTccDriver cudaDevAttrTccDriver
#define hipDeviceAttributeMemoryClockRate cudaDevAttrMemoryClockRate
#define hipDeviceAttributeMemoryBusWidth cudaDevAttrGlobalMemoryBusWidth
#define hipDeviceAttributeL2CacheSize cudaDevAttrL2CacheSize
#define hipDeviceAttributeMaxThreadsPerMultiProcessor cudaDevAttrMaxThreadsPerMultiProcessor
#define hipDeviceAttributeAsyncEngineCount cudaDevAttrAsyncEngineCount
#define hipDeviceAttributeUnifiedAddressing cudaDevAttrUnifiedAddressing
#define hipDeviceAttributePciDomainID cudaDevAttrPciDomainId
#define hipDeviceAttributeComputeCapabilityMajor cudaDevAttrComputeCapabilityMajor
#define hipDeviceAttributeComputeCapabilityMinor cudaDevAttrComputeCapabilityMinor
#define hipDeviceAttributeStreamPrioritiesSupported cudaDevAttrStreamPrioritiesSupported
#define hipDeviceAttributeMaxSharedMemoryPerMultiprocessor                                         \
  cudaDevAttrMaxSharedMemoryPerMultiprocessor
#define hipDeviceAttributeMaxRegistersPerMultiprocessor cudaDevAttrMaxRegistersPerMultiprocessor
#define hipDeviceAttributeManagedMemory cudaDevAttrManagedMemory
#define hipDeviceAttributeIsMultiGpuBoard cudaDevAttrIsMultiGpuBoard
#define hipDeviceAttributeHostNativeAtomicSupported cudaDevAttrHostNativeAtomicSupported
#define hipDeviceAttributeSingleToDoublePrecisionPerfRatio                                         \
  cudaDevAttrSingleToDoublePrecisionPerfRatio
#define hipDeviceAttributePageableMemoryAccess cudaDevAttrPageableMemoryAccess
#define hipDeviceAttributeConcurrentManagedAccess cudaDevAttrConcurrentManagedAccess
#define hipDeviceAttributeComputePreemptionSupported cudaDevAttrComputePreemptionSupported
#define hipDeviceAttributeCanUseHostPointerForRegisteredMem                                        \
  cudaDevAttrCanUseHostPointerForRegisteredMem
#define hipDeviceAttributeCooperativeLaunch cudaDevAttrCooperativeLaunch
#define hipDeviceAttributeCooperativeMultiDeviceLaunch cudaDevAttrCooperativeMultiDeviceLaunch
#define hipDeviceAttributeSharedMemPerBlockOptin cudaDevAttrMaxSharedMemoryPerBlockOptin
#define hipDeviceAttributeHostRegisterSupported cudaDevAttrHostRegisterSupported
#define hipDeviceAttributeDirectManagedMemAccessFromHost cudaDevAttrDirectManagedMemAccessFromHost
#define hipDeviceAttributeMaxBlocksPerMultiProcessor cudaDevAttrMaxBlocksPerMultiprocessor
#define hipDeviceAttributeReservedSharedMemPerBlock cudaDevAttrReservedSharedMemoryPerBlock
#define hipDeviceAttributeMemoryPoolsSupported cudaDevAttrMemoryPoolsSupported
