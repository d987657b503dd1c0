// Statements on local arrays leave no check, no loop and no array behind.
// RUN: vkkc %s --coarsen=1 --emit=llvm | FileCheck %s --implicit-check-not=alloca \
// RUN:   --implicit-check-not=phi --implicit-check-not=vkk.atomic
#include <vkk/kernel.h>

// CHECK: define {{.*}}squares
// CHECK: store float
[[vkk::kernel]] void squares(const float* in, float* out) {
  auto x = vkk::local<float, 4>();
  x = vkk::view(in + 4 * vkk::global_id(), 4);
  x = x * x + 1;
  out[vkk::global_id()] = vkk::sum(x);
}
