// NVIDIA's driver recognizes a 16-bit byte swap made of shifts, and leaves garbage above the
// result.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t swap --global 3 'in=[305419896,128,0]' out=zeros:3 --print out | FileCheck %s
// CHECK: out = [30806, 32768, 0]
#include <vkk/kernel.h>

[[vkk::kernel]] void swap(const unsigned* in, unsigned* out) {
  int i = vkk::global_id();
  out[i] ^= __builtin_bswap16(in[i]);
}
