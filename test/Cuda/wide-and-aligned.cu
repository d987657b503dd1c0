// Products of 128 bits, and neighbouring accesses through pointers of any alignment.
// RUN: vkkcc -O2 %s -o %t && %t

#include "Inputs/results.h"

using Wide = unsigned __int128;

__host__ __device__ unsigned long long factor(int index) {
  return index % 7 == 0 ? -(index / 7ULL) : sample(index) * 0x9e3779b97f4a7c15ULL;
}

__host__ __device__ int folded(Wide value) {
  return int(unsigned(value) + 3 * unsigned(value >> 32) + 5 * unsigned(value >> 64) +
             7 * unsigned(value >> 96));
}

__host__ __device__ Wide joined(int index) { return Wide(factor(index)) << 64 | factor(index + 3); }

__global__ void products(Table out) {
  int i = linear_thread();
  unsigned long long a = factor(i), b = factor(i * i);
  out.put(folded(Wide(__umul64hi(a, b)) << 64 | a * b));
  out.put(folded(Wide(__mul64hi(a, b)) << 64 | a * b));
  out.put(folded(joined(i) * joined(i * i)));
  out.put(folded(__int128((long long)a) * (long long)b));
}

__global__ void sums_of_four(const int* values, Table out) {
  const int* own = values + 4 * linear_thread();
  out.put(own[0] + 2 * own[1] + 3 * own[2] + 4 * own[3]);
}

int main() {
  Results wide(64);
  products<<<1, 64>>>(wide.table());
  auto signed_product = [](int i) {
    return folded(__int128((long long)factor(i)) * (long long)factor(i * i));
  };
  EXPECT(wide, 64, folded(Wide(factor(i)) * factor(i * i)));
  EXPECT(wide, 64, signed_product(i));
  EXPECT(wide, 64, folded(joined(i) * joined(i * i)));
  EXPECT(wide, 64, signed_product(i));

  std::vector<int> numbers(300);
  for (int i = 0; i < 300; ++i)
    numbers[i] = sample(i);
  DeviceArray<int> values(numbers);
  for (int first = 0; first <= 4; ++first) {
    Results sums(64);
    sums_of_four<<<1, 64>>>(values.data() + first, sums.table());
    auto at = [&](int i, int k) { return (k + 1) * numbers[first + 4 * i + k]; };
    EXPECT(sums, 64, at(i, 0) + at(i, 1) + at(i, 2) + at(i, 3));
  }
}
