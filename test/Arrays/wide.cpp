// Beside the narrow accesses, a step has 16-byte ones for launches that are aligned. A step of one
// axis divides no index.
// RUN: vkkc %s --emit=llvm | FileCheck %s --implicit-check-not=multiply_high
#include <vkk/kernel.h>

// CHECK-LABEL: define {{.*}}triad
// CHECK-COUNT-2: load <4 x {{float|i32}}>
// CHECK: store <4 x {{float|i32}}>
[[vkk::array_kernel]] void triad(vkk::view<const float> a, vkk::view<const float> b,
                                 vkk::view<float> c) {
  c = a + 3 * b;
}

// CHECK-LABEL: define {{.*}}halves
// CHECK: load <4 x i32>
[[vkk::array_kernel]] void halves(vkk::view<const vkk::half> a, float* total) {
  *total = vkk::sum(a);
}
