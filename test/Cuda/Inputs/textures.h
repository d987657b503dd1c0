// Makes texture objects, and reads them in kernels.
#pragma once

#include "check.h"

using Floats = std::vector<float>;

template <class Read> __global__ void each(float* found, Read read) {
  found[threadIdx.x] = read(int(threadIdx.x));
}

template <class Read> __global__ void each_from_memory(float* found, const Read* read) {
  found[threadIdx.x] = (*read)(int(threadIdx.x));
}

/// Objects among the parameters may have images, and those in memory never do. Both must agree.
template <class Read> Floats results(int count, Read read) {
  DeviceArray<float> found(count), again(count);
  DeviceArray<char> copy(sizeof read);
  CHECK_OK(cudaMemcpy(copy.data(), &read, sizeof read, cudaMemcpyHostToDevice));
  each<<<1, count>>>(found.data(), read);
  each_from_memory<<<1, count>>>(again.data(), reinterpret_cast<const Read*>(copy.data()));
  CHECK(found.read() == again.read());
  return found.read();
}

template <class T>
cudaArray_t array_of(std::vector<T> texels, cudaExtent extent, unsigned flags = 0) {
  cudaArray_t array;
  cudaChannelFormatDesc channels = cudaCreateChannelDesc<T>();
  CHECK_OK(cudaMalloc3DArray(&array, &channels, extent, flags));
  cudaMemcpy3DParms copy = {};
  copy.extent = {extent.width, extent.height ? extent.height : 1, extent.depth ? extent.depth : 1};
  copy.srcPtr = {texels.data(), extent.width * sizeof(T), extent.width, copy.extent.height};
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  CHECK_OK(cudaMemcpy3D(&copy));
  return array;
}

inline cudaResourceDesc resource_of(cudaArray_t array) {
  cudaResourceDesc resource = {};
  resource.res.array.array = array;
  return resource;
}

inline cudaTextureObject_t texture_of(cudaResourceDesc resource, cudaTextureDesc reading = {}) {
  cudaTextureObject_t object = 0;
  CHECK_OK(cudaCreateTextureObject(&object, &resource, &reading, nullptr));
  return object;
}
