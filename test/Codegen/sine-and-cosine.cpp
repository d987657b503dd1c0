// The sine and the cosine of one angle share a reduction, also with a store between them.
// RUN: vkkc %s --print-after=share-rare-branches -o %t 2>&1 | FileCheck %s
// CHECK: @__vkk_sinf_quick
// CHECK-NOT: {{br |store }}
// CHECK: @__vkk_cosf_quick
// RUN: vkkc-run %t turn --global 2 'angles=[0,1e30]' out=zeros:4 --print out \
// RUN:   | FileCheck %s --check-prefix=VALUES
// VALUES: out = [0, 1, -0.79116{{[0-9]*}}, -0.61160{{[0-9]*}}]
#include <vkk/kernel.h>

[[vkk::kernel]] void turn(const float* angles, float* out) {
  int i = vkk::global_id();
  float angle = angles[i];
  out[2 * i] = vkk::sin(angle);
  out[2 * i + 1] = vkk::cos(angle);
}
