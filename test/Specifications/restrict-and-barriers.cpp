// `__restrict` says nothing of other invocations, so no access moves across a barrier.
// ALSO-ON-OPENCL:
// DEFINE: %{arguments} = --global 4 'own=[9,9,9,9]' seen=zeros:4 --print seen
// DEFINE: %{check} = vkkc-run %t of_kernel %{arguments} | FileCheck %s && \
// DEFINE:   vkkc-run %t of_helper %{arguments} | FileCheck %s
// RUN: vkkc %s -O0 -o %t && %{check}
// RUN: vkkc %s -O2 -o %t && %{check}
// CHECK: seen = [0, 0, 5, 0]
//
// RUN: vkkc %s -O2 --emit=spirv-asm | FileCheck %s --check-prefix=MODULE
// MODULE: OpEntryPoint GLCompute %after_acquiring
// MODULE: OpAtomicLoad
// MODULE: OpAccessChain {{.*}} %data
// MODULE-NEXT: OpLoad
#include <vkk/kernel.h>

template <class Pointer> static int written_between(Pointer own) {
  int i = vkk::local_id();
  own[i] = 0;
  vkk::barrier();
  if (i == 0)
    own[2] = 5;
  vkk::barrier();
  return own[i];
}

[[vkk::kernel, vkk::workgroup_size(4)]] void of_kernel(int* __restrict own, int* seen) {
  seen[vkk::local_id()] = written_between<int*>(own);
}

[[vkk::kernel, vkk::workgroup_size(4)]] void of_helper(int* own, int* seen) {
  seen[vkk::local_id()] = written_between<int* __restrict>(own);
}

[[vkk::kernel]] void after_acquiring(int* __restrict data, int* flag, int* seen) {
  *data = 1;
  if (vkk::atomic_ref(*flag).load(std::memory_order_acquire) != 0)
    *seen = *data;
}
