// A `__restrict__` parameter is memory of its own, which a driver may cache if nothing writes it.
// RUN: vkkcc %s -o %t && %t

#include "Inputs/check.h"

__global__ void apart(const int* __restrict__ in, const int* __restrict__ optional,
                      int* __restrict__ out) {
  out[threadIdx.x] = in[threadIdx.x] + (optional ? *optional : 10) + (in == optional);
}

__global__ void maybe_same(const int* in, int* out) {
  out[0] = in[0] + 1;
  out[1] = in[0] + 1;
}

__global__ void through_memory(int* __restrict__ values, int** slots, int which) {
  slots[0] = values;
  *slots[which] = 7;
  slots[1][1] = *values;
}

int main() {
  DeviceArray<int> in(std::vector<int>{1, 2}), out(2);
  apart<<<1, 2>>>(in.data(), nullptr, out.data());
  CHECK(out.read() == std::vector<int>({11, 12}));
  apart<<<1, 2>>>(in.data(), in.data(), out.data());
  CHECK(out.read() == std::vector<int>({3, 4}));
  maybe_same<<<1, 1>>>(out.data(), out.data());
  CHECK(out.read() == std::vector<int>({4, 5}));
#ifdef __VKKC__ // nvcc loses sight of a pointer that goes through memory.
  DeviceArray<int*> slots(std::vector<int*>{nullptr, out.data()});
  through_memory<<<1, 1>>>(in.data(), slots.data(), 0);
  CHECK(out.read()[1] == 7);
#endif
}
