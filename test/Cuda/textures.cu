// Texture and surface objects. The places are multiples of 1/4 of a texel, where NVIDIA's weights
// are exact too.
// RUN: vkkcc -O2 %s -o %t && %t

#include "Inputs/textures.h"

#include <cmath>

void test_edges() {
  cudaArray_t array = array_of<float>({0, 10, 20, 30, 40, 50, 60, 70}, {4, 2, 0});
  const Floats expected[] = {
      {45, 20, 30, 50, 35}, {20, 20, 30, 50, 50}, {25, 20, 30, 50, 50}, {0, 20, 30, 50, 25}};
  for (int mode = 0; mode < 4; ++mode) {
    cudaTextureDesc reading = {{cudaTextureAddressMode(mode)}, cudaFilterModeLinear};
    reading.normalizedCoords = 1;
    cudaTextureObject_t object = texture_of(resource_of(array), reading);
    CHECK(results(5, [=] __device__(int i) {
            const float places[] = {-1, 0.5f, 1.5f, 3.5f, 4};
            return tex2D<float>(object, places[i] / 4, 0.5f);
          }) == expected[mode]);
    CHECK_OK(cudaDestroyTextureObject(object));
  }
  cudaTextureObject_t object = texture_of(resource_of(array));
  CHECK(results(4, [=] __device__(int i) {
          float4 four = tex2Dgather<float4>(object, 2, 1);
          return (&four.x)[i];
        }) == Floats({50, 60, 20, 10}));
  CHECK_OK(cudaFreeArray(array));
}

void test_linear_memory() {
  DeviceArray<uchar2> texels({{1, 51}, {2, 255}, {3, 0}, {4, 102}});
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {texels.data(), cudaCreateChannelDesc<uchar2>(), 6};
  cudaTextureDesc reading = {};
  cudaTextureObject_t plain = texture_of(resource, reading);
  reading.readMode = cudaReadModeNormalizedFloat;
  cudaTextureObject_t fractions = texture_of(resource, reading);
  CHECK(results(4, [=] __device__(int i) {
          return tex1Dfetch<uchar2>(plain, i).x + rintf(100 * tex1Dfetch<float2>(fractions, i).y);
        }) == Floats({21, 102, 3, 0}));

  reading = {{}, cudaFilterModeLinear};
  resource = resource_of(array_of<int>({1}, {1, 0, 0}));
  CHECK(cudaCreateTextureObject(&plain, &resource, &reading, nullptr) != cudaSuccess);
  cudaGetLastError();
}

void test_layers_and_levels() {
  std::vector<int> numbers = {-1, -2, -3, -4, -5, -6};
  cudaTextureObject_t layers =
      texture_of(resource_of(array_of(numbers, {2, 1, 3}, cudaArrayLayered)));
  cudaTextureObject_t volume = texture_of(resource_of(array_of(numbers, {1, 2, 3})));
  cudaTextureDesc reading = {};
  reading.normalizedCoords = 1;
  cudaTextureObject_t cube = texture_of(
      resource_of(array_of<float>({0, 1, 2, 3, 4, 5}, {1, 1, 6}, cudaArrayCubemap)), reading);
  CHECK(results(3, [=] __device__(int i) {
          return 100 * tex2DLayered<int>(layers, 1.5f, 0, i) + 10 * tex3D<int>(volume, 0, 0, i) -
                 texCubemap<float>(cube, -(i == 0), i == 1, -(i == 2));
        }) == Floats({-211, -432, -655}));

  cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
  cudaChannelFormatDesc channels = cudaCreateChannelDesc<float>();
  CHECK_OK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &channels, {2, 2, 0}, 2));
  const float texels[] = {4, 4, 4, 4, 8};
  for (unsigned index = 0; index < 2; ++index) {
    cudaArray_t level;
    CHECK_OK(cudaGetMipmappedArrayLevel(&level, resource.res.mipmap.mipmap, index));
    CHECK_OK(cudaMemcpy2DToArray(level, 0, 0, texels + 4 * index, 8, 8 >> index, 2 >> index,
                                 cudaMemcpyHostToDevice));
  }
  reading.mipmapFilterMode = cudaFilterModeLinear;
  reading.maxMipmapLevelClamp = 1;
  cudaTextureObject_t levels = texture_of(resource, reading);
  CHECK(results(4, [=] __device__(int i) {
          return tex2DLod<float>(levels, 0.3f, 0.3f, 0.5f * i);
        }) == Floats({4, 6, 8, 8}));
  CHECK_OK(cudaFreeMipmappedArray(resource.res.mipmap.mipmap));
}

void test_surfaces() {
  cudaArray_t array = array_of<short>({1, 2, 3, 4, 5, 6}, {3, 2, 0}, cudaArraySurfaceLoadStore);
  cudaResourceDesc resource = resource_of(array);
  cudaSurfaceObject_t surface;
  CHECK_OK(cudaCreateSurfaceObject(&surface, &resource));
  CHECK(results(4, [=] __device__(int i) {
          short clamped = surf2Dread<short>(surface, 2 * i, 0, cudaBoundaryModeClamp);
          surf2Dwrite(short(-clamped), surface, 2 * i, 1, cudaBoundaryModeZero);
          return 10 * clamped + surf2Dread<short>(surface, 2 * i, 0, cudaBoundaryModeZero);
        }) == Floats({11, 22, 33, 30}));
  short row[3];
  CHECK_OK(cudaMemcpy2DFromArray(row, 6, array, 0, 1, 6, 1, cudaMemcpyDeviceToHost));
  CHECK(row[0] == -1 && row[1] == -2 && row[2] == -3);
  CHECK(cudaMemcpy2DFromArray(row, 6, array, 2, 0, 6, 1, cudaMemcpyDeviceToHost) ==
        cudaErrorInvalidValue);
  CHECK_OK(cudaDestroySurfaceObject(surface));
}

int main() {
  test_edges();
  test_linear_memory();
  test_layers_and_levels();
  test_surfaces();
}
