// Subgroup operations compile for OpenCL. What PoCL has runs, and what it lacks is refused by name.
// REQUIRES: opencl
// RUN: vkkc %s -o %t --target=opencl
// RUN: vkkc-run %t swap_lanes --backend opencl --global 4 'x=[1,2,3,4]' --print x | FileCheck %s
// CHECK: x = [20, 11, 42, 33]
// RUN: not vkkc-run %t everything --backend opencl --global 4 x=zeros:4 2>&1 | FileCheck %s --check-prefix=LACKS
// LACKS: cl_khr_subgroup_non_uniform_arithmetic
#include <vkk/kernel.h>

namespace subgroup = vkk::subgroup;

[[vkk::kernel, vkk::workgroup_size(4)]] void swap_lanes(int* x) {
  x[vkk::local_id()] = 10 * subgroup::shuffle_xor(x[vkk::local_id()], 1) + subgroup::lane();
}

[[vkk::kernel, vkk::workgroup_size(4)]] void everything(int* x) {
  int own = x[vkk::local_id()];
  own +=
      subgroup::inclusive_sum(own) + int(subgroup::max(float(own))) + subgroup::shuffle_up(own, 1);
  subgroup::barrier();
  own += subgroup::ballot(own > 0).count() + subgroup::any(own > 1) + subgroup::elect();
  x[vkk::local_id()] = own + subgroup::size() + subgroup::id() + subgroup::count();
}
