// Bytes that lie beyond a signed index, and bytes that share a word.
// DEFINE: %{words} = --deny=storageBuffer8BitAccess --emit=spirv-asm
// RUN: vkkc %s -O0 %{words} | FileCheck %s
// RUN: vkkc %s -O2 %{words} | FileCheck %s
//
// DEFINE: %{run} = vkkc-run %t --backend vulkan --global 4
// DEFINE: %{results} = env VKK_HIDE_FEATURES=storageBuffer8BitAccess \
// DEFINE:   %{run} strided 'x=[1,2,3,4,5,6,7,8][::2]' --print x > %t.out && \
// DEFINE:   %{run} own_byte 'x=[1,2,3,4]' k=0 --print x >> %t.out && \
// DEFINE:   FileCheck %s --check-prefix=RESULT < %t.out
// RUN: vkkc %s -O0 -o %t && %{results}
// RUN: vkkc %s -O2 -o %t && %{results}
// RUN: vkkc-run %t --describe | FileCheck %s --check-prefix=REACH
#include <cstdint>
#include <vkk/kernel.h>

using vkk::local_id, vkk::view;

// Past 2 GiB, a variant that accesses words takes over.
// REACH-LABEL: kernel strided
// REACH: when: ["less",["bound_bytes","x"],2147483648]
// REACH-NEXT: features: storageBuffer8BitAccess
// REACH: strided.vulkan1.2.1.spv
// REACH-NEXT: features: {{-|none}}
// A plain load would race with the atomics that store the other bytes of its word.
// CHECK-LABEL: OpEntryPoint GLCompute %strided
// CHECK: OpAtomicLoad
// CHECK: OpAtomicAnd
// RESULT: x = [2, 4, 6, 8]
[[vkk::kernel]] void strided(view<std::uint8_t, 1, vkk::strided> x) { ++x[vkk::global_id()]; }

struct Tagged {
  int value;
  char tag;
};

// REACH-LABEL: kernel field
// REACH: when: ["less",["bound_bytes","x"],2147483648]
[[vkk::kernel]] void field(view<Tagged> x) { x[vkk::global_id()].tag = 1; }

// REACH-LABEL: kernel dense
// REACH-NOT: when
// REACH-LABEL: kernel own_byte
[[vkk::kernel]] void dense(view<std::uint8_t> x) { x[vkk::global_id()] = 1; }

// CHECK-LABEL: OpEntryPoint GLCompute %own_byte
// CHECK: OpAtomicOr
// CHECK: OpAtomicLoad
// CHECK: OpControlBarrier
// CHECK-NOT: OpAtomicLoad
// RESULT: x = [14, 23, 32, 41]
[[vkk::kernel, vkk::workgroup_size(4)]] void own_byte(int* x, int k) {
  auto tile = vkk::shared<std::uint8_t, 4>();
  tile[local_id()] = x[local_id()];
  int own = tile[local_id() + k];
  vkk::barrier();
  x[local_id()] = 10 * own + tile[3 - local_id()];
}
