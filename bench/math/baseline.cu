// usage: baseline INVOCATIONS
// Prints a line for each type and function: their names, milliseconds, and the first sum.
#define DEVICE_FUNCTION __device__
#include "workload.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

template <class T> __global__ void run(Function function, T* sums) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  sums[id] = workload<T>(function, id);
}

static void check(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

template <class T> void measure(const char* type, const char* name, Function function, int count) {
  T* sums = nullptr;
  cudaEvent_t start, end;
  check(cudaMalloc(&sums, count * sizeof(T)));
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&end));
  float times[5];
  for (float& time : times) {
    check(cudaEventRecord(start));
    run<<<count / 256, 256>>>(function, sums);
    check(cudaEventRecord(end));
    check(cudaEventSynchronize(end));
    check(cudaEventElapsedTime(&time, start, end));
  }
  std::sort(times, times + 5);
  T first = 0;
  check(cudaMemcpy(&first, sums, sizeof(T), cudaMemcpyDeviceToHost));
  check(cudaFree(sums));
  std::printf("%s %s %g %.17g\n", type, name, times[2], double(first));
}

int main(int argc, char** argv) {
  if (argc != 2)
    return 2;
#define MEASURE(name, expression)                                                                  \
  measure<float>("float", #name, Function::name, std::atoi(argv[1]));                              \
  measure<double>("double", #name, Function::name, std::atoi(argv[1]));
  FUNCTIONS(MEASURE)
}
