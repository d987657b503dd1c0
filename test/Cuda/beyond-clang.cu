// What CUDA programs hold, and Clang alone refuses.
// ILL-FORMED: Clang accepts these only with the front end's help.
// RUN: vkkcc %s -o %t && %t

#include "Inputs/check.h"

#include <complex>

__global__ void rotate(double* parts) {
  __shared__ alignas(16) double kept[2];
  kept[0] = parts[0];
  kept[1] = parts[1];
  std::complex<double> product =
      std::complex<double>(kept[0], kept[1]) * std::complex<double>(0, 2);
  parts[0] = product.real();
  parts[1] = product.imag();
}

int main() {
  DeviceArray<double> parts(std::vector<double>{5, 6});
  // clang-format off
  rotate << <1, 1 >> >(parts.data());
  // clang-format on
  CHECK(parts.read() == std::vector<double>({-12, 10}));
}
