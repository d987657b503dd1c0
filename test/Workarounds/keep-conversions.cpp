// lavapipe drops a conversion that a later one reverses, and with it the rounding.
// RUN: %{needs-workaround}
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t there_and_back --global 1 'reals=[2049]' 'wide=[16777217]' \
// RUN:   --print reals --print wide | FileCheck %s
// CHECK: reals = [2048]
// CHECK: wide = [16777216]
#include <vkk/kernel.h>

[[vkk::kernel]] void there_and_back(float* reals, double* wide) {
  reals[0] = static_cast<_Float16>(reals[0]);
  wide[0] = static_cast<float>(wide[0]);
}
