// On OpenCL a fence has its scope, and orders both kinds of memory: 768, plus 2 to acquire, 4 to
// release, or 16 for seq_cst. Scope 1 is the device and 2 the workgroup.
// REQUIRES: opencl
// DEFINE: %{check} = FileCheck %s --implicit-check-not=OpMemoryBarrier
// RUN: vkkc %s --target=opencl -O0 --emit=spirv-asm | %{check}
// RUN: vkkc %s --target=opencl -O2 --emit=spirv-asm | %{check}
//
// DEFINE: %{run} = vkkc-run %t --backend opencl
// DEFINE: %{last} = %{run} last_workgroup --global 16 parts=zeros:4 tickets=zeros:1 sum=zeros:1
// RUN: vkkc %s --target=opencl -O0 -o %t && %{last} --print sum | FileCheck %s --check-prefix=SUM
// The translator needs no room on a disk.
// RUN: env TMPDIR=%t.missing vkkc %s --target=opencl -o %t
// RUN: %{last} --print sum | FileCheck %s --check-prefix=SUM
// SUM: sum = [10]
//
// A device may have only a workgroup's fences, and no sequential consistency.
// RUN: export VKK_HIDE_FEATURES='CL_DEVICE_ATOMIC_*'
// RUN: not %{last} 2>&1 | FileCheck %s --check-prefix=LACKS
// LACKS: it needs CL_DEVICE_ATOMIC_SCOPE_DEVICE, for a fence or an atomic of device scope
// RUN: %{run} only_counts --global 5 count=zeros:1 --print count | FileCheck %s --check-prefix=COUNT
// COUNT: count = [5]
// RUN: %{run} shared_ticket --global 4 taken=zeros:4 --print taken | FileCheck %s --check-prefix=TAKEN
// TAKEN: taken = [1, 1, 1, 1]
#include <vkk/kernel.h>

using vkk::atomic_ref;

// CHECK-LABEL: OpEntryPoint Kernel {{.*}} "last_workgroup"
// CHECK: OpMemoryBarrier %uint_1 %uint_772
// CHECK: OpAtomicIAdd
// CHECK: OpMemoryBarrier %uint_1 %uint_770
[[vkk::kernel, vkk::workgroup_size(4)]] void last_workgroup(int* parts, int* tickets, int* sum) {
  if (vkk::local_id() != 0)
    return;
  parts[vkk::group_id()] = vkk::group_id() + 1;
  vkk::fence(std::memory_order_release, vkk::scope::device);
  if (atomic_ref(*tickets).fetch_add(1, std::memory_order_relaxed) == 3) {
    vkk::fence(std::memory_order_acquire, vkk::scope::device);
    *sum = parts[0] + parts[1] + parts[2] + parts[3];
  }
}

// CHECK-LABEL: OpEntryPoint Kernel {{.*}} "shared_ticket"
// CHECK: OpMemoryBarrier %uint_2 %uint_784
// CHECK-NEXT: OpAtomicIAdd {{.*}} %uint_0 %uint_1
// CHECK-NEXT: OpMemoryBarrier %uint_2 %uint_770
[[vkk::kernel, vkk::workgroup_size(4)]] void shared_ticket(int* taken) {
  auto next = vkk::shared<int, 1>();
  next[0] = 0;
  vkk::barrier();
  taken[atomic_ref(next[0])++] = 1;
}

// Nothing can tell in which order these were made.
// CHECK-LABEL: OpEntryPoint Kernel {{.*}} "only_counts"
[[vkk::kernel]] void only_counts(int* count) { atomic_ref(*count) += 1; }
