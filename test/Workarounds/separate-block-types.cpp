// NVIDIA's driver gives a variable's NonWritable to every buffer of the same block type, and then
// moves loads across stores. So each buffer needs a block type of its own.
// ALSO-ON-OPENCL:
// RUN: %{needs-workaround}
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t update --global 2 'in=[0,1]' 'rows=[[1,2],[3,4]]' out=zeros:2 --print out \
// RUN:   | FileCheck %s
// CHECK: out = [1101, 303]
// RUN: vkkc %s --emit=spirv-asm | FileCheck %s --check-prefix=TYPES
// TYPES-COUNT-3: = OpTypeStruct %_runtimearr_uint
#include <vkk/kernel.h>

[[vkk::kernel]] void update(const unsigned* in, vkk::view<unsigned, 2> rows, unsigned* out) {
  int i = vkk::global_id();
  unsigned before = rows(i, 0);
  rows(i, in[i]) += 10;
  out[i] = 100 * rows(i, 0) + before;
}
