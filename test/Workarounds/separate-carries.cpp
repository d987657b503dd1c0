// A carry is tested without reading the sum, which NVIDIA's driver can get wrong. These are the
// values at which the two tests could differ.
// ALSO-ON-OPENCL:
// RUN: %{needs-workaround}
// DEFINE: %{arguments} = --global 6 'a=[0,4294967295,4294967295,2147483648,2147483647,1]' \
// DEFINE:   'b=[0,0,1,2147483648,2147483648,4294967295]' out=zeros:6 --print out
// DEFINE: %{check} = vkkc-run %t written_out %{arguments} | FileCheck %s \
// DEFINE:   && vkkc-run %t checked %{arguments} | FileCheck %s \
// DEFINE:   && vkkc-run %t high_word %{arguments} | FileCheck %s \
// DEFINE:   && vkkc-run %t wide %{arguments} | FileCheck %s
// RUN: vkkc %s -o %t -O0 && %{check}
// RUN: vkkc %s -o %t && %{check}
// RUN: vkkc %s -o %t --deny=shaderInt64 && %{check}
// CHECK: out = [0, 0, 1, 1, 0, 1]
#include <cstdint>
#include <vkk/kernel.h>

using std::uint32_t;
using std::uint64_t;

[[vkk::kernel]] void written_out(const uint32_t* a, const uint32_t* b, int* out) {
  int i = vkk::global_id();
  out[i] = a[i] + b[i] >= b[i] ? 0 : 1;
}

[[vkk::kernel]] void checked(const uint32_t* a, const uint32_t* b, int* out) {
  int i = vkk::global_id();
  uint32_t sum = 0;
  out[i] = __builtin_add_overflow(a[i], b[i], &sum) ? 1 : 0;
}

[[vkk::kernel]] void high_word(const uint32_t* a, const uint32_t* b, int* out) {
  int i = vkk::global_id();
  uint64_t above = static_cast<uint64_t>(i) << 32;
  out[i] = static_cast<int>(((above | a[i]) + b[i]) >> 32) - i;
}

[[vkk::kernel]] void wide(const uint32_t* a, const uint32_t* b, int* out) {
  int i = vkk::global_id();
  uint64_t left = (uint64_t{a[i]} << 32) | a[i];
  out[i] = left + (uint64_t{b[i]} << 32) < left ? 1 : 0;
}
