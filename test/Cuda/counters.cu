// atomicInc and atomicDec return each value of a serial count once, whether the lanes of a warp
// share a counter, have several, or take no part.
// RUN: vkkcc -O2 %s -o %t && %t
// RUN: env VKK_HIDE_FEATURES=shaderMaximalReconvergence %t

#include "Inputs/check.h"

#include <algorithm>

constexpr int threads = 200;

struct Case {
  unsigned start, last;
  int counters;
  bool goes_up;
};

__host__ __device__ bool takes_part(int thread) { return thread % 5 != 0; }

__global__ void count(unsigned* counters, unsigned* seen, Case each) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned* own = counters + thread % each.counters;
  if (takes_part(thread))
    seen[thread] = each.goes_up ? atomicInc(own, each.last) : atomicDec(own, each.last);
}

unsigned next(unsigned value, const Case& each) {
  if (each.goes_up)
    return value >= each.last ? 0 : value + 1;
  return value == 0 || value > each.last ? each.last : value - 1;
}

void check(const Case& each) {
  DeviceArray<unsigned> counters(std::vector<unsigned>(each.counters, each.start)), seen(threads);
  count<<<2, threads / 2>>>(counters.data(), seen.data(), each);
  std::vector<unsigned> ends = counters.read(), returned = seen.read();
  for (int counter = 0; counter < each.counters; ++counter) {
    std::vector<unsigned> found, wanted;
    unsigned value = each.start;
    for (int thread = counter; thread < threads; thread += each.counters)
      if (takes_part(thread)) {
        found.push_back(returned[thread]);
        wanted.push_back(value);
        value = next(value, each);
      }
    CHECK(ends[counter] == value);
    CHECK(std::is_permutation(found.begin(), found.end(), wanted.begin()));
  }
}

int main() {
  for (unsigned last : {0U, 2U, 17U, 1000U, ~0U - 1, ~0U})
    for (unsigned start : {0U, 2U, 30U, ~0U - 3, ~0U})
      for (int counters : {1, 3})
        for (bool goes_up : {false, true})
          check({start, last, counters, goes_up});
}
