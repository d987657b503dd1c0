// PoCL tells a kernel's local arrays by the kernel's name in theirs. Without it, all workgroups
// share one array.
// REQUIRES: opencl
// RUN: %{needs-workaround} --target=opencl
// RUN: vkkc %s --target=opencl -o %t
// RUN: vkkc-run %t reverse --backend opencl --global 8 'x=[1,2,3,4,5,6,7,8]' --print x \
// RUN:   | FileCheck %s
// CHECK: x = [4, 3, 2, 1, 8, 7, 6, 5]
#include <vkk/kernel.h>

[[vkk::kernel, vkk::workgroup_size(4)]] void reverse(int* x) {
  auto tile = vkk::shared<int, 4>();
  tile[vkk::local_id()] = x[vkk::global_id()];
  vkk::barrier();
  x[vkk::global_id()] = tile[3 - vkk::local_id()];
}
