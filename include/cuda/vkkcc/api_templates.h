// The C++ overloads of the runtime API: typed pointers, variables by reference, and kernels.
#pragma once

#include <cuda_runtime_api.h>

#ifdef __cplusplus
// Programs include the runtime's headers inside `extern "C"`.
extern "C++" {

namespace vkkcc {
// These casts also drop qualifiers, and take the addresses of functions.
template <class T> void** untyped(T** pointer) { return (void**)pointer; }
template <class T> const void* address_of(const T& symbol) {
  return (const void*)__builtin_addressof(symbol);
}
template <class T> const void* handle_of(T* kernel) { return (const void*)kernel; }
} // namespace vkkcc

// Allocation.

template <class T> cudaError_t cudaMalloc(T** pointer, size_t bytes) {
  return cudaMalloc(vkkcc::untyped(pointer), bytes);
}
template <class T>
cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
  return cudaMallocPitch(vkkcc::untyped(pointer), pitch, width, height);
}
template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged(vkkcc::untyped(pointer), bytes, flags);
}
template <class T> cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned flags) {
  return cudaHostAlloc(vkkcc::untyped(pointer), bytes, flags);
}
template <class T> cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
  return cudaHostAlloc(vkkcc::untyped(pointer), bytes, flags);
}
template <class T>
cudaError_t cudaHostGetDevicePointer(T** on_device, void* on_host, unsigned flags) {
  return cudaHostGetDevicePointer(vkkcc::untyped(on_device), on_host, flags);
}
template <class T> cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) {
  return cudaMallocAsync(vkkcc::untyped(pointer), bytes, stream);
}
template <class T>
cudaError_t cudaMallocFromPoolAsync(T** pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return cudaMallocFromPoolAsync(vkkcc::untyped(pointer), bytes, pool, stream);
}
template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return cudaMallocFromPoolAsync(pointer, bytes, pool, stream);
}

// CUDA 13 names a place by a struct, and earlier versions by a number.

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                       cudaGraphNode_t* failed, cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo outcome = {cudaGraphExecUpdateError, nullptr, nullptr};
  cudaError_t status = cudaGraphExecUpdate(executable, graph, &outcome);
  if (failed)
    *failed = outcome.errorNode;
  if (result)
    *result = outcome.result;
  return status;
}

inline cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                                 cudaMemLocation place) {
  return cudaMemAdvise(pointer, bytes, advice,
                       place.type == cudaMemLocationTypeDevice ? place.id : cudaCpuDeviceId);
}
inline cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation place,
                                        unsigned /*flags*/, cudaStream_t stream = nullptr) {
  return cudaMemPrefetchAsync(
      pointer, bytes, place.type == cudaMemLocationTypeDevice ? place.id : cudaCpuDeviceId, stream);
}

// Device variables.

template <class T> cudaError_t cudaGetSymbolAddress(void** pointer, const T& symbol) {
  return cudaGetSymbolAddress(pointer, vkkcc::address_of(symbol));
}
template <class T> cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
  return cudaGetSymbolSize(bytes, vkkcc::address_of(symbol));
}
template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol(vkkcc::address_of(symbol), from, bytes, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, vkkcc::address_of(symbol), bytes, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  return cudaMemcpyToSymbolAsync(vkkcc::address_of(symbol), from, bytes, offset, kind, stream);
}
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
  return cudaMemcpyFromSymbolAsync(to, vkkcc::address_of(symbol), bytes, offset, kind, stream);
}

// Events and graphs.

inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                        cudaGraphNode_t* /*failed*/, char* /*log*/,
                                        size_t /*log_bytes*/) {
  return cudaGraphInstantiate(executable, graph);
}

// Kernels.

template <class T>
cudaError_t cudaLaunchKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return cudaLaunchKernel(vkkcc::handle_of(kernel), grid, block, arguments, shared_bytes, stream);
}
template <class T> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, T* kernel) {
  return cudaFuncGetAttributes(attributes, vkkcc::handle_of(kernel));
}
template <class T>
cudaError_t cudaFuncSetAttribute(T* kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute(vkkcc::handle_of(kernel), attribute, value);
}
template <class T> cudaError_t cudaFuncSetCacheConfig(T* kernel, cudaFuncCache preference) {
  return cudaFuncSetCacheConfig(vkkcc::handle_of(kernel), preference);
}
template <class T> cudaError_t cudaFuncSetSharedMemConfig(T* kernel, cudaSharedMemConfig banks) {
  return cudaFuncSetSharedMemConfig(vkkcc::handle_of(kernel), banks);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel,
                                                          int block_size, size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, vkkcc::handle_of(kernel), block_size,
                                                       shared_bytes);
}
template <class Kernel>
cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel kernel, int block_size,
                                                       size_t shared_bytes, unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, shared_bytes);
}

/// The largest of the block sizes that keep the most threads resident, and a grid that fills the
/// device with such blocks.
template <class Kernel, class SharedBytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* grid_size, int* block_size,
                                                           Kernel kernel, SharedBytes shared_bytes,
                                                           int largest = 0) {
  cudaFuncAttributes attributes;
  int processors = 0;
  cudaError_t status = cudaFuncGetAttributes(&attributes, vkkcc::handle_of(kernel));
  if (status == cudaSuccess)
    status = cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  if (status != cudaSuccess)
    return status;
  if (largest <= 0 || largest > attributes.maxThreadsPerBlock)
    largest = attributes.maxThreadsPerBlock;
  *grid_size = *block_size = 0;
  for (int size = largest; size > 0 && status == cudaSuccess; size = (size - 1) / 32 * 32) {
    int blocks = 0;
    status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size,
                                                           size_t(shared_bytes(size)));
    if (blocks * processors * size > *grid_size * *block_size) {
      *grid_size = blocks * processors;
      *block_size = size;
    }
  }
  return status;
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, Kernel kernel,
                                               size_t shared_bytes = 0, int largest = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      grid_size, block_size, kernel, [shared_bytes](int) { return shared_bytes; }, largest);
}
}
#endif
