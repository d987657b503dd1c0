// Templates, lambdas, classes, vectors, and the ways in which a kernel is named and launched.
// RUN: vkkcc -O2 --extended-lambda %s -o %t && %t
// RUN: vkkcc -std=c++20 -O0 -g %s -o %t && %t

#include "Inputs/check.h"

#include <algorithm>
#include <array>
#include <cuComplex.h>
#include <numeric>

template <class Body> __global__ void for_each(int count, Body body) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count)
    body(i);
}

template <class T, int Factor> __global__ void scale(T* values) { values[threadIdx.x] *= Factor; }

namespace {
__global__ void unnamed(int* out) { *out = 1; }
} // namespace
static __global__ void internal(int* out) { out[1] = 2; }
extern "C" __global__ void __launch_bounds__(64) with_c_name(int* out) { out[2] = 3; }
__global__ void overloaded(int* out) { out[3] = 4; }
__global__ void overloaded(int* out, char value) { out[4] = value; }

__global__ void places(uint3* out) {
  uint3 thread = threadIdx;
  dim3 block = blockDim;
  unsigned own = thread.x + block.x * (thread.y + block.y * thread.z);
  unsigned group = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  out[group * block.x * block.y * block.z + own] = make_uint3(
      blockIdx.x * 10 + thread.x, blockIdx.y * 10 + thread.y, blockIdx.z * 10 + thread.z);
}

/// It is not trivially copyable, and is too large for the push constants.
struct Polynomial {
  Polynomial() { std::iota(terms, terms + 100, 0); }
  Polynomial(const Polynomial& other) { std::copy_n(other.terms, 100, terms); }
  int terms[100];
};
struct Empty {};
enum class Sign : short { minus = -1, plus = 1 };

__global__ void odd_parameters(void* out, bool flag, Empty, Polynomial polynomial, Sign sign,
                               double3 vector, const int* written) {
  static_cast<int*>(out)[threadIdx.x] =
      flag ? int(sign) * polynomial.terms[threadIdx.x] + int(vector.z) : 0;
  const_cast<int*>(written)[threadIdx.x] = 9;
}

struct Shape {
  __device__ virtual int corners() const = 0;
};
struct Triangle : Shape {
  __device__ int corners() const override { return 3; }
};
struct Square : Shape {
  __device__ int corners() const override { return 4; }
};

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__;
#else
  return 0;
#endif
}

void test_templates_and_lambdas() {
  DeviceArray<int> values(100);
  int *data = values.data(), base = 5;
  for_each<<<4, 32>>>(100, [=] __device__(int i) { data[i] = base + i; });
  scale<int, 3><<<1, 100>>>(data);
  std::vector<int> found = values.read();
  for (int i = 0; i < 100; ++i)
    CHECK(found[i] == 3 * (5 + i));

  for_each<<<1, 2>>>(2, [=] __device__(int i) {
    Triangle triangle;
    Square square;
    const Shape& shape = i == 0 ? static_cast<Shape&>(triangle) : square;
    std::array<int, 2> pair{shape.corners(), side()};
    data[i] = std::min(pair[0], pair[1]) + pair[1];
  });
  CHECK(values.read()[0] == 803 && values.read()[1] == 804 && side() == 0);
}

void test_names() {
  DeviceArray<int> out(6);
  unnamed<<<1, 1>>>(out.data());
  internal<<<1, 1>>>(out.data());
  void (*chosen)(int*) = with_c_name;
  chosen<<<1, 1>>>(out.data());
  overloaded<<<1, 1>>>(out.data());
  overloaded<<<1, 1>>>(out.data(), -5);
  int* last = out.data() + 5;
  void* arguments[] = {&last};
  CHECK_OK(cudaLaunchKernel(unnamed, 1, 1, arguments));
  CHECK(out.read() == std::vector<int>({1, 2, 3, 4, -5, 1}));
}

void test_places() {
  DeviceArray<uint3> out(2 * 3 * 2 * 3 * 5 * 2);
  places<<<dim3(2, 3, 2), dim3(3, 5, 2)>>>(out.data());
  std::vector<uint3> found = out.read();
  for (unsigned i = 0; i < found.size(); ++i) {
    unsigned own = i % 30, group = i / 30;
    CHECK(found[i].x == group % 2 * 10 + own % 3);
    CHECK(found[i].y == group / 2 % 3 * 10 + own / 3 % 5);
    CHECK(found[i].z == group / 6 * 10 + own / 15);
  }
}

void test_parameters() {
  DeviceArray<int> out(100), written(100);
  odd_parameters<<<1, 100>>>(out.data(), true, {}, {}, Sign::minus, {1, 2, 3}, written.data());
  CHECK(out.read()[0] == 3 && out.read()[99] == -96 && written.read()[99] == 9);
}

void test_vectors() {
  static_assert(alignof(float4) == 16 && sizeof(float3) == 12 && alignof(short2) == 4, "");
  DeviceArray<float4> wide(std::vector<float4>{{1, 2, 3, 4}, {5, 6, 7, 8}});
  DeviceArray<uchar4> narrow(2);
  DeviceArray<cuDoubleComplex> quotient(2);
  for_each<<<1, 2>>>(2, [from = wide.data(), to = narrow.data(),
                         z = quotient.data()] __device__(int i) {
    float4 v = from[i];
    to[i] = make_uchar4(v.w, v.z, v.y, v.x);
    cuDoubleComplex product = cuCmul(make_cuDoubleComplex(v.x, v.y), make_cuDoubleComplex(0, 2));
    z[i] = cuCdiv(product, make_cuDoubleComplex(0, 1));
  });
  CHECK(narrow.read()[1].x == 8 && narrow.read()[1].w == 5 && narrow.read()[0].y == 3);
  CHECK(quotient.read()[1].x == 10 && quotient.read()[1].y == 12);
}

__global__ void square(int* values) {
  unsigned at = blockIdx.x * blockDim.x + threadIdx.x;
  values[at] = at * at;
}

/// The host's products overflow, which goes unnoticed under nvcc.
void test_overflow_on_the_host() {
  const int count = 70000;
  DeviceArray<int> squares(count);
  square<<<count / 100, 100>>>(squares.data());
  std::vector<int> found = squares.read();
  for (int i = 0; i < count; ++i)
    CHECK(found[i] == i * i);
}

int main() {
  test_overflow_on_the_host();
  test_templates_and_lambdas();
  test_names();
  test_places();
  test_parameters();
  test_vectors();
}
