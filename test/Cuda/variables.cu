// Variables of the device, as kernels and the host see them.
// RUN: vkkcc -O2 %s -o %t && %t
// RUN: vkkcc -O2 -rdc=true %s -o %t && %t

#include "Inputs/check.h"

struct Setting {
  char tag;
  double weight;
};

__constant__ int filter[2][3];
__constant__ Setting settings[2] = {{'a', 0.5}, {'b', 1.5}};
__device__ const short squares[] = {0, 1, 4, 9};
__device__ unsigned counter = 5;
static __device__ float zeros[1000];
__device__ int* cursor = &filter[1][0];
__device__ int* from_host;
__device__ const char* const words[] = {"one", "three"};
__device__ unsigned* const counters[] = {nullptr, &counter};
__managed__ int shared_with_host[2] = {40, 41};
template <class T> __device__ T slot = 3;
#ifdef __VKKC__
constexpr int primes[] = {2, 3, 5, 7};
#else // nvcc's kernels cannot read the host's tables.
__device__ constexpr int primes[] = {2, 3, 5, 7};
#endif

__device__ int twice(int x) { return 2 * x; }
__device__ int negated(int x) { return -x; }
__device__ int (*operations[])(int) = {twice, negated};

__device__ int next_ticket() {
  static int ticket = 100;
  return ticket++;
}

__global__ void read_all(int* out, int one) {
  *out++ = filter[one][2];
  *out++ = int(settings[one].weight * 2) + settings[one].tag;
  *out++ = squares[one + 2] + primes[one];
  *out++ = int(zeros[999 * one]);
  *out++ = *cursor++;
  *out++ = *from_host;
  *out++ = words[one][3];
  *out++ = (*counters[one])++;
  *out++ = shared_with_host[one]++;
  *out++ = int(slot<long> ++);
  *out++ = operations[one](8);
  *out++ = next_ticket();
}

int main() {
  const int taps[] = {1, 2, 3, 4, 5, 6};
  CHECK_OK(cudaMemcpyToSymbol(filter, taps, sizeof taps));
  DeviceArray<int> value(std::vector<int>{77}), out(12);
  int* pointer = value.data();
  CHECK_OK(cudaMemcpyToSymbol(from_host, &pointer, sizeof pointer));
  CHECK(shared_with_host[0] == 40);
  shared_with_host[1] += 9;

  read_all<<<1, 1>>>(out.data(), 1);
  CHECK(out.read() == std::vector<int>({6, 3 + 'b', 12, 0, 4, 77, 'e', 5, 50, 3, -8, 100}));
  const float last = 12;
  CHECK_OK(cudaMemcpyToSymbolAsync(zeros, &last, sizeof last, 999 * sizeof last));
  read_all<<<1, 1>>>(out.data(), 1);
  CHECK(out.read() == std::vector<int>({6, 3 + 'b', 12, 12, 5, 77, 'e', 6, 51, 4, -8, 101}));
  CHECK(shared_with_host[1] == 52);

  unsigned count = 0;
  CHECK_OK(cudaMemcpyFromSymbol(&count, counter, sizeof count));
  CHECK(count == 7);
  void* address = nullptr;
  CHECK_OK(cudaGetSymbolAddress(&address, counter));
  CHECK_OK(cudaMemset(address, 0, sizeof count));
  CHECK_OK(cudaMemcpyFromSymbol(&count, counter, sizeof count));
  CHECK(count == 0);

  size_t bytes = 0;
  CHECK_OK(cudaGetSymbolSize(&bytes, settings));
  CHECK(bytes == 2 * sizeof(Setting));
  CHECK(cudaMemcpyToSymbol(counter, taps, sizeof taps) == cudaErrorInvalidValue);
  CHECK(cudaMemcpyToSymbol(count, taps, sizeof count) == cudaErrorInvalidSymbol);
}
