// A barrier orders each buffer that is accessed on both sides of it, unless both sides only read.
// Its semantics are then 328, with UniformMemory, and otherwise 264.
// DEFINE: %{print} = vkkc %s --emit=spirv-asm --deny=vulkanMemoryModel
// RUN: %{print} -O0 | FileCheck %s --implicit-check-not=Coherent
// RUN: %{print} -O2 | FileCheck %s --implicit-check-not=Coherent
// RUN: %{print} --addressing=physical | FileCheck %s --check-prefix=PHYSICAL
// PHYSICAL-LABEL: OpEntryPoint GLCompute %read_then_write
// PHYSICAL: OpMemberDecorate {{.*}} Coherent
// PHYSICAL: OpControlBarrier {{.*}} %uint_328
// PHYSICAL-LABEL: OpEntryPoint GLCompute %write_then_atomic
//
// `Coherent` bypasses a cache, so a device with Vulkan's memory model gets a module without it.
// RUN: vkkc %s --emit=spirv-asm | FileCheck %s --check-prefix=MODEL --implicit-check-not=Coherent
// MODEL-LABEL: OpEntryPoint GLCompute %read_then_write
// MODEL: OpLoad {{.*}} NonPrivatePointer
// MODEL: OpControlBarrier {{.*}} %uint_24904
// MODEL: OpStore {{.*}} NonPrivatePointer
// MODEL-LABEL: OpEntryPoint GLCompute %write_then_atomic
//
// REQUIRES: spirv-tools
// ALSO-ON-OPENCL:
// DEFINE: %{run} = vkkc-run %t --global 4
// DEFINE: %{results} = %{run} read_then_write 'a=[1,2,3,4]' --print a > %t.out && \
// DEFINE:   %{run} write_then_atomic 'bins=[9,9,9,9]' k=2 --print bins >> %t.out && \
// DEFINE:   %{run} write_then_write 'out=[9,9,9,9]' k=3 --print out >> %t.out && \
// DEFINE:   %{run} shared_in_place seen=zeros:4 --print seen >> %t.out && \
// DEFINE:   %{run} staged_in_place 'a=[1,2,3,4]' turns=3 --print a >> %t.out && \
// DEFINE:   %{run} kept_and_staged 'a=[1,2,3,4]' turns=2 --print a >> %t.out && \
// DEFINE:   FileCheck %s --check-prefix=RESULT < %t.out
// RUN: vkkc %s -O0 -o %t && %{results}
// RUN: vkkc %s -O2 -o %t && %{results}
// RUN: vkkc %s --deny=vulkanMemoryModel -o %t && %{results}
#include <vkk/kernel.h>

using vkk::atomic_ref, vkk::local_id, vkk::view;

// CHECK-LABEL: OpEntryPoint GLCompute %read_then_write
// CHECK: OpDecorate %a Coherent
// CHECK: OpControlBarrier {{.*}} %uint_328
// RESULT: a = [4, 3, 2, 1]
[[vkk::kernel, vkk::workgroup_size(4)]] void read_then_write(view<int> a) {
  int value = a[3 - local_id()];
  vkk::barrier();
  a[local_id()] = value;
}

// CHECK-LABEL: OpEntryPoint GLCompute %write_then_atomic
// CHECK: OpDecorate %bins Coherent
// CHECK: OpControlBarrier {{.*}} %uint_328
// RESULT: bins = [2, 0, 2, 0]
[[vkk::kernel, vkk::workgroup_size(4)]] void write_then_atomic(int* __restrict bins, int k) {
  bins[local_id()] = 0;
  vkk::barrier();
  atomic_ref(bins[(local_id() * k) & 3]).fetch_add(1, std::memory_order_relaxed);
}

// CHECK-LABEL: OpEntryPoint GLCompute %write_then_write
// CHECK: OpDecorate %out Coherent
// CHECK: OpControlBarrier {{.*}} %uint_328
// RESULT: out = [0, 0, 0, 1]
[[vkk::kernel, vkk::workgroup_size(4)]] void write_then_write(int* __restrict out, int k) {
  out[local_id()] = 0;
  vkk::barrier();
  if (local_id() == 0)
    out[k] = 1;
}

// PoCL would load the value again after the barrier, from shared memory as from a buffer.
// CHECK-LABEL: OpEntryPoint GLCompute %shared_in_place
// RESULT: seen = [3, 2, 1, 0]
[[vkk::kernel, vkk::workgroup_size(4)]] void shared_in_place(int* seen) {
  auto tile = vkk::shared<int, 4>();
  tile[local_id()] = local_id();
  vkk::barrier();
  int value = tile[3 - local_id()];
  vkk::barrier();
  tile[local_id()] = value;
  vkk::barrier();
  seen[3 - local_id()] = tile[3 - local_id()];
}

// The store to the tile waits for the load.
// CHECK-LABEL: OpEntryPoint GLCompute %staged_in_place
// CHECK: OpControlBarrier {{.*}} %uint_264
// RESULT: a = [12, 9, 6, 3]
[[vkk::kernel, vkk::workgroup_size(4)]] void staged_in_place(int* a, int turns) {
  auto tile = vkk::shared<int, 4>();
  tile[local_id()] = a[local_id()] * turns;
  vkk::barrier();
  a[local_id()] = tile[3 - local_id()];
}

// A driver could load the kept value again. Only the first barrier has a load to order.
// CHECK-LABEL: OpEntryPoint GLCompute %kept_and_staged
// CHECK: OpDecorate %a Coherent
// CHECK: OpControlBarrier {{.*}} %uint_328
// CHECK-NOT: OpControlBarrier {{.*}} %uint_328
// RESULT: a = [16, 11, 10, 13]
[[vkk::kernel, vkk::workgroup_size(4)]] void kept_and_staged(int* a, int turns) {
  auto tile = vkk::shared<int, 4>();
  int kept = a[3 - local_id()];
  tile[local_id()] = kept;
  vkk::barrier();
#pragma nounroll
  for (int turn = 0; turn < turns; ++turn) {
    int next = tile[(local_id() + 1) & 3];
    vkk::barrier();
    tile[local_id()] += next;
    vkk::barrier();
  }
  a[local_id()] = kept + tile[local_id()];
}

// CHECK-LABEL: OpEntryPoint GLCompute %in_a_loop
// CHECK: OpDecorate %out Coherent
// CHECK: OpControlBarrier {{.*}} %uint_328
[[vkk::kernel, vkk::workgroup_size(4)]] void in_a_loop(int* __restrict out, int turns) {
#pragma nounroll
  for (int turn = 0; turn < turns; ++turn) {
    vkk::barrier();
    out[(local_id() + turn) & 3] = turn;
  }
}

// CHECK-LABEL: OpEntryPoint GLCompute %under_a_lock
// CHECK-DAG: OpDecorate %lock Coherent
// CHECK-DAG: OpDecorate %last Coherent
[[vkk::kernel]] void under_a_lock(int* __restrict lock, int* __restrict last, const int* given) {
  int value = given[vkk::global_id()];
  if (atomic_ref(*lock).exchange(1, std::memory_order_acquire) != 0)
    return;
  *last = value;
  atomic_ref(*lock).store(0, std::memory_order_release);
}

// Two arguments are ordered in the stored module, but not in its patched form.
// CHECK-LABEL: OpEntryPoint GLCompute %staged
// CHECK: OpControlBarrier {{.*}} %uint_264
// RUN: vkkc %s --target=vulkan1.2 -o%t.vulkan
// RUN: spirv-dis %t.vulkan/staged.vulkan1.2.spv | FileCheck %s --check-prefix=OVERLAP
// OVERLAP-DAG: OpDecorate %from Coherent
// OVERLAP-DAG: OpDecorate %to Coherent
// OVERLAP: OpControlBarrier {{.*}} %uint_328
[[vkk::kernel, vkk::workgroup_size(4)]] void staged(view<int> from, view<int> to) {
  int value = from[3 - local_id()];
  vkk::barrier();
  to[local_id()] = value;
}
