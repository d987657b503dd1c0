// The images that stand for texture objects among a kernel's parameters.
// RUN: vkkcc -O2 %s -o %t && %t

// Specialization constant 3 says that the launch had an image.
// RUN: rm -rf %t.dump && env CUDA_MODULE_LOADING=LAZY VKK_DUMP_PIPELINES=%t.dump %t once
// RUN: cat %t.dump/*.txt | FileCheck %s
// CHECK: kernel {{.*}}first_texel
// CHECK: constant 3 1

#include "Inputs/textures.h"

#include <cmath>
#include <numeric>

Floats counting(int count) {
  Floats numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0.0f);
  return numbers;
}

/// Along one axis of texels that count up from 0.
float expected_along(float place, int extent, bool is_linear) {
  float position = is_linear ? place - 0.5f : std::floor(place);
  return std::fmin(std::fmax(position, 0.0f), float(extent - 1));
}

/// The extents are no powers of two, so dividing by them would move a place off its texel's edge.
void test_coordinates_that_count_texels(bool is_linear) {
  cudaTextureDesc reading = {{}, is_linear ? cudaFilterModeLinear : cudaFilterModePoint};
  auto make = [&](int count, cudaExtent extent, unsigned flags) {
    return texture_of(resource_of(array_of(counting(count), extent, flags)), reading);
  };
  cudaTextureObject_t line = make(41, {41, 0, 0}, 0), plane = make(123, {41, 3, 0}, 0);
  cudaTextureObject_t planes = make(246, {41, 3, 2}, cudaArrayLayered);
  cudaTextureObject_t volume = make(246, {41, 3, 2}, 0);
  auto check = [&](const Floats& found, float start, float tolerance) {
    for (int i = 0; i < int(found.size()); ++i)
      CHECK(std::fabs(found[i] - start - expected_along(0.25f * i - 2, 41, is_linear)) <=
            tolerance);
  };
  check(results(190, [=] __device__(int i) { return tex1D<float>(line, 0.25f * i - 2); }), 0, 0);
  check(results(190, [=] __device__(int i) { return tex2D<float>(plane, 0.25f * i - 2, 1.5f); }),
        41, 0);
  // Vulkan's samplers count no texels in these, so a weight may be rounded twice.
  auto rounded = [] __device__(float value) { return rintf(4 * value) / 4; };
  check(results(190,
                [=] __device__(int i) {
                  return rounded(tex2DLayered<float>(planes, 0.25f * i - 2, 0.5f, 1));
                }),
        123, 0);
  check(results(190,
                [=] __device__(int i) {
                  return rounded(tex3D<float>(volume, 0.25f * i - 2, 2.5f, 1.5f));
                }),
        205, 0);
}

__global__ void first_texel(cudaTextureObject_t object, float* found) {
  *found = tex2D<float>(object, 0.5f, 0.5f);
}

float first_texel_of(cudaTextureObject_t object) {
  DeviceArray<float> found(1);
  first_texel<<<1, 1>>>(object, found.data());
  return found.read()[0];
}

__global__ void paint(cudaSurfaceObject_t surface, float value) {
  surf2Dwrite(value, surface, 0, 0);
}

void test_later_writes_are_seen() {
  cudaArray_t array = array_of<float>({1, 2}, {2, 1, 0}, cudaArraySurfaceLoadStore);
  cudaResourceDesc resource = resource_of(array);
  cudaTextureObject_t object = texture_of(resource);
  CHECK(first_texel_of(object) == 1);
  float value = 3;
  CHECK_OK(cudaMemcpy2DToArray(array, 0, 0, &value, 4, 4, 1, cudaMemcpyHostToDevice));
  CHECK(first_texel_of(object) == 3);

  DeviceArray<float> source(1), found(1);
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t replay;
  CHECK_OK(cudaStreamCreate(&stream));
  CHECK_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  CHECK_OK(cudaMemcpy2DToArrayAsync(array, 0, 0, source.data(), 4, 4, 1, cudaMemcpyDeviceToDevice,
                                    stream));
  first_texel<<<1, 1, 0, stream>>>(object, found.data());
  CHECK_OK(cudaStreamEndCapture(stream, &graph));
  CHECK_OK(cudaGraphInstantiate(&replay, graph, 0));
  for (value = 4; value < 7; ++value) {
    CHECK_OK(cudaMemcpy(source.data(), &value, 4, cudaMemcpyHostToDevice));
    CHECK_OK(cudaGraphLaunch(replay, stream));
    CHECK(found.read()[0] == value);
  }

  cudaSurfaceObject_t surface;
  CHECK_OK(cudaCreateSurfaceObject(&surface, &resource));
  for (value = 7; value < 9; ++value) {
    paint<<<1, 1>>>(surface, value);
    CHECK(first_texel_of(object) == value);
  }
}

void test_objects_that_no_image_suits() {
  DeviceArray<float> pitched(counting(128));
  cudaResourceDesc resource = {cudaResourceTypePitch2D};
  resource.res.pitch2D = {pitched.data(), cudaCreateChannelDesc<float>(), 2, 1, 512};
  cudaTextureObject_t object = texture_of(resource);
  CHECK(first_texel_of(object) == 0);
  float value = 5;
  CHECK_OK(cudaMemcpy(pitched.data(), &value, 4, cudaMemcpyHostToDevice));
  CHECK(first_texel_of(object) == 5);

  constexpr int width = 100000;
  cudaTextureObject_t wide = texture_of(resource_of(array_of(counting(width), {width, 1, 0})));
  CHECK(results(2, [=] __device__(int i) { return tex2D<float>(wide, 99998.5f + i, 0); }) ==
        Floats({99998, 99999}));
}

__device__ float added = 100;

__device__ __noinline__ float sum_down(cudaTextureObject_t object, int x) {
  return x < 0 ? 0 : 2 * sum_down(object, x - 1) + tex1D<float>(object, x);
}

/// The variable and the shared memory are arguments too, among which the images must fit.
__global__ void choose(cudaTextureObject_t even, cudaTextureObject_t odd, cudaTextureObject_t none,
                       float* found) {
  extern __shared__ float staged[];
  int i = threadIdx.x;
  unsigned pair = i / 2;
  staged[i] = tex1D<float>(i % 2 == 0 ? even : odd, pair) + (none ? tex1D<float>(none, 0) : added);
  __syncthreads();
  found[i] = staged[3 - i] + 1000 * sum_down(even, 1);
}

void test_choosing_among_objects() {
  cudaTextureDesc blending = {{}, cudaFilterModeLinear};
  cudaTextureObject_t even = texture_of(resource_of(array_of<float>({1, 2}, {2, 0, 0})));
  cudaTextureObject_t odd = texture_of(resource_of(array_of<float>({10, 20}, {2, 0, 0})), blending);
  DeviceArray<float> found(4);
  choose<<<1, 4, 16>>>(even, odd, 0, found.data());
  CHECK(found.read() == Floats({4115, 4102, 4110, 4101}));
}

void test_formats() {
  cudaTextureDesc reading = {{cudaAddressModeBorder, cudaAddressModeBorder}};
  cudaArray_t array = array_of<uchar4>({{0, 51, 102, 255}, {255, 0, 0, 7}}, {2, 1, 0});
  cudaTextureObject_t whole = texture_of(resource_of(array), reading);
  reading.readMode = cudaReadModeNormalizedFloat;
  cudaTextureObject_t fractions = texture_of(resource_of(array), reading);
  CHECK(results(3, [=] __device__(int i) {
          return 10 * tex2D<uchar4>(whole, i, 0).w + rintf(5 * tex2D<float4>(fractions, i, 0).z);
        }) == Floats({2552, 70, 0}));
}

int main(int count, char**) {
  if (count > 1)
    return first_texel_of(texture_of(resource_of(array_of<float>({1}, {1, 1, 0})))) == 1 ? 0 : 1;
  test_coordinates_that_count_texels(false);
  test_coordinates_that_count_texels(true);
  test_later_writes_are_seen();
  test_objects_that_no_image_suits();
  test_choosing_among_objects();
  test_formats();
}
