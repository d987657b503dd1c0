// One thread may do the work of several blocks' threads. Each still runs once, with its own ids,
// also in a kernel that tests no bound and a grid that the factor does not divide.
// RUN: vkkcc -O2 %s -o %t && %t
// RUN: rm -rf %t.dump && env CUDA_MODULE_LOADING=LAZY VKK_DUMP_PIPELINES=%t.dump %t
// RUN: ls %t.dump/*.txt | count 2

#include "Inputs/check.h"

__host__ __device__ unsigned mix(unsigned block, unsigned row, unsigned thread, unsigned blocks) {
  return 1 + 3 * block + 5 * row + 7 * thread + 11 * blocks;
}

__global__ void add_ids(unsigned* out) {
  unsigned block = blockIdx.y * gridDim.x + blockIdx.x;
  out[block * blockDim.x + threadIdx.x] += mix(blockIdx.x, blockIdx.y, threadIdx.x, gridDim.x);
}

int main() {
  constexpr unsigned threads = 128, spare = 4 * threads;
  // Only the first is too small to be coarsened, and so has a pipeline of its own.
  for (dim3 grid : {dim3(19), dim3(8192), dim3(8193), dim3(8195), dim3(17, 500), dim3(1022, 9)}) {
    std::vector<unsigned> expected;
    for (unsigned row = 0; row < grid.y; ++row)
      for (unsigned block = 0; block < grid.x; ++block)
        for (unsigned thread = 0; thread < threads; ++thread)
          expected.push_back(mix(block, row, thread, grid.x));
    expected.resize(expected.size() + spare);
    DeviceArray<unsigned> out(expected.size());
    add_ids<<<grid, threads>>>(out.data());
    CHECK(out.read() == expected);
  }
}
