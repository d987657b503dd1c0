// A known driver gets only its own hidden zeros, and an unknown one all of them.
// RUN: vkkc %s -o %t && %{build-other-device} -o %t.so
// DEFINE: %{launch} = VKK_VULKAN_LIBRARY=%t.so vkkc-run %t both --global 1 'x=[1]' y=zeros:1
// DEFINE: %{only} = FileCheck %s --implicit-check-not='constant 6000{{[012]}}' --check-prefix
// RUN: env VKK_TEST_DRIVER=show-constants,nvidia %{launch} | %{only} NVIDIA
// NVIDIA: constant 60001 = 0
// NVIDIA: constant 60002 = 0
// RUN: env VKK_TEST_DRIVER=show-constants %{launch} | %{only} MESA
// MESA: constant 60000 = 0
// MESA: constant 60002 = 0
// RUN: env VKK_TEST_DRIVER=show-constants,unknown %{launch} | %{only} UNKNOWN
// UNKNOWN: constant 0 =
//
// RUN: vkkc %s --emit=spirv-asm | FileCheck %s --check-prefix=MODULE
// MODULE-DAG: OpDecorate [[FIRST:%[0-9]+]] SpecId 60000
// MODULE-DAG: OpDecorate [[SECOND:%[0-9]+]] SpecId 60001
// MODULE-DAG: [[FIRST]] = OpSpecConstant %uint 1
// MODULE-DAG: [[SECOND]] = OpSpecConstant %uint 1
// MODULE-DAG: OpIMul %uint {{.*}} [[FIRST]]
// MODULE-DAG: OpIMul %uint {{.*}} [[SECOND]]
#include <vkk/kernel.h>

[[vkk::kernel]] void both(unsigned* x, float* y) {
  *y = *x > 1 ? -1.0F : 0.0F;
  *x = (*x << 8 & 0xff00) | (*x >> 8 & 0xff);
}
