// The forms that decide speed: wide accesses, typed arrays, 32-bit offsets and true decorations.
// RUN: vkkc %s --emit=spirv-asm | FileCheck %s --implicit-check-not="OpTypeInt 64"
#include <vkk/kernel.h>

using float4 = vkk::vec<float, 4>;

// CHECK-LABEL: OpEntryPoint GLCompute %triad
// CHECK-DAG: OpDecorate %a Restrict
// CHECK-DAG: OpDecorate %a NonWritable
// CHECK-DAG: OpDecorate %b Aliased
// CHECK-DAG: OpDecorate %b DescriptorSet 1
// CHECK-DAG: OpDecorate %b Binding 5
// CHECK-DAG: OpDecorate %c Binding 1
// Each buffer has a type of its own, which NVIDIA's driver needs to keep their decorations apart.
// CHECK-COUNT-3: OpTypeRuntimeArray %v4float
// CHECK-COUNT-2: OpLoad %v4float
// CHECK: OpStore
// CHECK-NOT: OpStore
[[vkk::kernel]] void triad(const float4* __restrict a,
                           [[vkk::binding(1, 5)]] vkk::view<const float4> b, vkk::view<float4> c) {
  int i = vkk::global_id();
  c[i] = a[i] + 3.0f * b[i];
}

// CHECK-LABEL: OpEntryPoint GLCompute %tiles
// CHECK: OpExecutionMode %tiles LocalSize 16 4 1
// CHECK-DAG: %tile = OpVariable %_ptr_Workgroup__arr_float_uint_64 Workgroup
// CHECK-DAG: %wide = OpVariable %_ptr_Workgroup__arr_v4float_uint_16 Workgroup
// CHECK-DAG: %own = OpVariable %_ptr_Function__arr_float_uint_5 Function
// CHECK: OpControlBarrier
// CHECK-NOT: OpControlBarrier
constexpr int width = 16;
[[vkk::kernel, vkk::workgroup_size(width, 4)]] void tiles(float4* x, const int* at) {
  auto tile = vkk::shared<float, 4, width>();
  auto wide = vkk::shared<float4, width>();
  float own[5] = {};
  tile(vkk::local_id(1), vkk::local_id(0)) = own[at[0]] = 1;
  wide[vkk::local_id(0)] = x[at[1]];
  vkk::barrier();
  x[at[2]] = wide[at[3]] * (tile(at[4], at[5]) + own[at[6]]);
}

// CHECK-LABEL: OpEntryPoint GLCompute %unrolled
// CHECK-NOT: OpLoopMerge
// CHECK-COUNT-25: OpStore
// CHECK: OpLoopMerge {{.*}} Unroll
// CHECK: OpLoopMerge {{.*}} DontUnroll
[[vkk::kernel]] void unrolled(vkk::spec<int> n, int* x) {
  VKK_UNROLL
  for (int k = 0; k < 100; ++k)
    x[k] += k + 1;
  VKK_UNROLL
  for (int k = 0; k < n; ++k)
    x[k] *= 3;
#pragma nounroll
  for (int k = 0; k < 8; ++k)
    x[k] ^= 5;
}
