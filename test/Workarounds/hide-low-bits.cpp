// NVIDIA's driver makes a choice of a product with one bit. For the low bit of a 64-bit value it
// can then test the high word too, against whatever its own memory held.
// ALSO-ON-OPENCL:
// RUN: %{needs-workaround}
// DEFINE: %{arguments} = --global 4 'wide=[-2,-1,4294967298,1]' 'factor=[3,4,5,6]' \
// DEFINE:   out=zeros:4 --print out
// RUN: vkkc %s -o %t -O0
// RUN: vkkc-run %t product %{arguments} | FileCheck %s
// RUN: vkkc-run %t wide_product %{arguments} | FileCheck %s
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t product %{arguments} | FileCheck %s
// RUN: vkkc-run %t wide_product %{arguments} | FileCheck %s
// RUN: vkkc-run %t counted %{arguments} | FileCheck %s
// RUN: vkkc-run %t compared %{arguments} | FileCheck %s
// RUN: vkkc-run %t specialized %{arguments} mask=1 | FileCheck %s
// CHECK: out = [0, 4, 0, 6]
#include <cstdint>
#include <vkk/kernel.h>

using std::int64_t;

[[vkk::kernel]] void product(const int64_t* wide, const int* factor, int* out) {
  int i = vkk::global_id();
  out[i] = (static_cast<int>(wide[i]) & 1) * factor[i];
}

[[vkk::kernel]] void wide_product(const int64_t* wide, const int64_t* factor, int64_t* out) {
  int i = vkk::global_id();
  out[i] = (wide[i] & 1) * factor[i];
}

[[vkk::kernel]] void counted(const int64_t* wide, const int* factor, int* out) {
  int i = vkk::global_id();
  for (int k = 0; k < (wide[i] & 1); ++k)
    out[i] += factor[i];
}

[[vkk::kernel]] void compared(const int64_t* wide, const int* factor, int* out) {
  int i = vkk::global_id();
  if (wide[i] % 2 != 0)
    out[i] = factor[i];
}

[[vkk::kernel]] void specialized(const int64_t* wide, const int* factor, int* out,
                                 vkk::spec<int> mask) {
  int i = vkk::global_id();
  out[i] = (static_cast<int>(wide[i]) & mask) * factor[i];
}
