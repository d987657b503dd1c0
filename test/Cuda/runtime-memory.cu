// Memory of every kind, copies and fills, and their errors.
// RUN: vkkcc %s -o %t && %t

#include "Inputs/check.h"

#include <cstring>
#include <numeric>

__global__ void increment(int* values) { ++values[threadIdx.x]; }

void test_kinds() {
  int *pinned = nullptr, *managed = nullptr, *device = nullptr, *mapped = nullptr;
  CHECK_OK(cudaMallocHost(&pinned, 16));
  CHECK_OK(cudaMallocManaged(&managed, 16));
  CHECK_OK(cudaMallocAsync(&device, 16, nullptr));
  std::iota(pinned, pinned + 4, 10);
  CHECK_OK(cudaHostGetDevicePointer(&mapped, pinned + 2, 0));
  increment<<<1, 4>>>(pinned);
  increment<<<1, 2>>>(mapped);
  CHECK_OK(cudaMemcpyAsync(device, pinned, 16, cudaMemcpyHostToDevice));
  CHECK_OK(cudaMemsetAsync(device + 1, 0, 4));
  CHECK_OK(cudaMemcpyAsync(managed, device, 16, cudaMemcpyDefault));
  CHECK_OK(cudaFreeAsync(device, nullptr));
#if CUDART_VERSION < 13000
  CHECK_OK(cudaMemPrefetchAsync(managed, 16, 0));
#endif
  CHECK_OK(cudaMemPrefetchAsync(managed, 16, {cudaMemLocationTypeDevice, 0}, 0));
  increment<<<1, 3>>>(managed);
  std::vector<int> found(4);
  CHECK_OK(cudaMemcpy(found.data(), managed, 16, cudaMemcpyDefault));
  CHECK(found == std::vector<int>({12, 1, 15, 15}) && managed[2] == 15);

  cudaPointerAttributes attributes;
  CHECK_OK(cudaPointerGetAttributes(&attributes, managed + 1));
  CHECK(attributes.type == cudaMemoryTypeManaged && attributes.hostPointer == managed + 1);
  CHECK_OK(cudaPointerGetAttributes(&attributes, &found));
  CHECK(attributes.type == cudaMemoryTypeUnregistered);
  CHECK_OK(cudaHostRegister(found.data(), 16, 0));
  CHECK(cudaHostRegister(found.data(), 16, 0) == cudaErrorHostMemoryAlreadyRegistered);
  CHECK_OK(cudaHostUnregister(found.data()));
  CHECK(cudaFree(pinned) == cudaErrorInvalidValue);
  CHECK_OK(cudaFreeHost(pinned));
  CHECK_OK(cudaFree(managed));
  CHECK(cudaFree(managed) == cudaErrorInvalidValue && cudaGetLastError() == cudaErrorInvalidValue);
}

void test_rows() {
  char* image = nullptr;
  size_t pitch = 0;
  CHECK_OK(cudaMallocPitch(&image, &pitch, 5, 3));
  CHECK(pitch >= 5 && pitch % 128 == 0);
  CHECK_OK(cudaMemset2D(image, pitch, '.', 5, 3));
  CHECK_OK(cudaMemcpy2D(image + pitch + 1, pitch, "abc-def", 4, 3, 2, cudaMemcpyHostToDevice));
  char text[] = "_____|_____|_____";
  CHECK_OK(cudaMemcpy2D(text, 6, image, pitch, 5, 3, cudaMemcpyDeviceToHost));
  CHECK(std::strcmp(text, ".....|.abc.|.def.") == 0);
  CHECK(cudaMemcpy2D(text, 4, image, pitch, 5, 3, cudaMemcpyDeviceToHost) ==
        cudaErrorInvalidPitchValue);

  cudaPitchedPtr volume;
  CHECK_OK(cudaMalloc3D(&volume, make_cudaExtent(3, 2, 2)));
  CHECK_OK(cudaMemset3D(volume, '#', make_cudaExtent(3, 2, 2)));
  char letters[] = "abcdefghijkl";
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(letters, 3, 3, 2);
  copy.srcPos = make_cudaPos(1, 1, 0);
  copy.dstPtr = volume;
  copy.extent = make_cudaExtent(2, 1, 2);
  copy.kind = cudaMemcpyHostToDevice;
  CHECK_OK(cudaMemcpy3D(&copy));
  copy = {nullptr, {}, volume, nullptr, {}, copy.srcPtr, {3, 2, 2}, cudaMemcpyDeviceToHost};
  CHECK_OK(cudaMemcpy3D(&copy));
  CHECK(std::strcmp(letters, "ef####kl####") == 0);
}

void test_errors() {
  DeviceArray<int> small(4);
  int host[8] = {};
  void* pointer = host;
  CHECK(cudaMalloc(&pointer, size_t(1) << 60) == cudaErrorMemoryAllocation && pointer == nullptr);
  CHECK(cudaPeekAtLastError() == cudaErrorMemoryAllocation);
  CHECK(cudaGetLastError() == cudaErrorMemoryAllocation);
  CHECK_OK(cudaGetLastError());
  CHECK(cudaMemcpy(small.data(), host, 32, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);
  CHECK(cudaMemcpy(host, host + 4, 4, cudaMemcpyDeviceToHost) == cudaErrorInvalidValue);
  CHECK(cudaMemset(host, 0, 4) == cudaErrorInvalidValue);
  CHECK(cudaFree(small.data() + 1) == cudaErrorInvalidValue);
  CHECK(cudaSetDevice(1) == cudaErrorInvalidDevice);
  CHECK_OK(cudaMalloc(&pointer, 0));
  CHECK_OK(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  CHECK_OK(cudaFree(nullptr));
  for (dim3 block : {dim3(0), dim3(1025), dim3(32, 33), dim3(1, 1, 65)}) {
    increment<<<1, block>>>(small.data());
    CHECK(cudaGetLastError() ==
          (CUDART_VERSION < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue));
  }
  CHECK(small.read() == std::vector<int>(4));
  CHECK(std::strcmp(cudaGetErrorName(cudaError_t(9)), "cudaErrorInvalidConfiguration") == 0);
}

/// Its destructor runs after the driver's exit handlers may have.
DeviceArray<int> of_program(4);

int main() {
  test_kinds();
  test_rows();
  test_errors();
}
