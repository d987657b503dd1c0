// lavapipe reads a device address that all lanes share, even under a condition that none passes.
// RUN: %{needs-workaround} --addressing=physical
// RUN: vkkc %s --addressing=physical -o %t
// RUN: vkkc-run %t value_or_id --global 3 address=0 out=zeros:3 --print out | FileCheck %s
// CHECK: out = [0, 1, 2]
#include <bit>
#include <cstdint>
#include <vkk/kernel.h>

[[vkk::kernel]] void value_or_id(std::uint64_t address, int* out) {
  const int* maybe = std::bit_cast<const int*>(address);
  int i = vkk::global_id();
  out[i] = maybe != nullptr ? *maybe : i;
}
