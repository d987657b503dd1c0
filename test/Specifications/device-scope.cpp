// Once vulkanMemoryModel is enabled, Device scope is a further feature in every module.
// RUN: vkkc %s -o %t
// RUN: env VKK_HIDE_FEATURES=vulkanMemoryModelDeviceScope \
// RUN:   vkkc-run %t count --backend vulkan --global 5 n=zeros:1 --print n | FileCheck %s
// CHECK: n = [5]
//
// An engine learns that from the bundle's requirements, or else from a refusal.
// RUN: %cxx -std=c++20 -I %root/include %S/Inputs/engine_needs.cpp -L %build/lib -lvkk \
// RUN:   -Wl,-rpath,%build/lib -o %t.engine
// RUN: %t.engine %t | FileCheck %s --check-prefix=NEEDS
// NEEDS: required: computeFullSubgroups cooperativeMatrix
// NEEDS-SAME: vulkanMemoryModel vulkanMemoryModelDeviceScope
// NEEDS: optional: {{.*}} shaderMaximalReconvergence shaderRoundingModeRTEFloat32
// NEEDS-SAME: subgroupSizeControl
// NEEDS: count lacks: vulkanMemoryModelDeviceScope, since vulkanMemoryModel is enabled
#include <vkk/kernel.h>

[[vkk::kernel]] void count(int* n) { vkk::atomic_ref(*n).fetch_add(1, std::memory_order_relaxed); }

[[vkk::kernel]] void clear(vkk::view<float, 2> out) {
  vkk::matrix<float, 16, 16, vkk::matrix_use::accumulator>().store(out);
}
