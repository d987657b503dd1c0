// An invocation that goes on to its barriers after a bad index does not make that access. Here it
// would land in the next row, which another invocation reads.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t --check=bounds
// RUN: not vkkc-run %t spill --global 2 column=6 out=zeros:1 --print out 2>&1 | FileCheck %s
// CHECK-DAG: stray-access.cpp:{{.*}}index 6, extent 6
// CHECK-DAG: out = [7]
#include <vkk/kernel.h>

[[vkk::kernel]] [[vkk::workgroup_size(2, 1, 1)]] void spill(int column, int* out) {
  auto tile = vkk::shared<int, 2, 6>();
  if (vkk::local_id() == 0)
    tile(1, 0) = 7;
  vkk::barrier();
  if (vkk::local_id() == 1)
    tile(0, column) = 1;
  vkk::barrier();
  if (vkk::local_id() == 0)
    *out = tile(1, 0);
}
