// RUN: not vkkc %s -o %t --deny=shaderFloat64,shaderFloat16,VK_SUBGROUP_FEATURE_ARITHMETIC_BIT,shaderInt64 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
#include <vkk/kernel.h>

[[vkk::kernel]] void doubles(float* x) {
  x[0] += 1;
  // CHECK: deny.cpp:[[@LINE+1]]:{{[0-9]+}}: error: this needs the device feature shaderFloat64, which --deny forbids
  x[1] = float(double(x[1]) * 0.1);
}

[[vkk::kernel]] void halves(_Float16* x) {
  // CHECK: deny.cpp:[[@LINE+1]]:{{[0-9]+}}: error: this needs the device feature shaderFloat16
  x[0] = x[1] * x[2];
}

[[vkk::kernel]] void lanes(int* x) {
  // CHECK: deny.cpp:[[@LINE+1]]:{{[0-9]+}}: error: this needs the device feature VK_SUBGROUP_FEATURE_ARITHMETIC_BIT
  x[0] = vkk::subgroup::sum(x[1]);
}

[[vkk::kernel]] void wide_atomic(long* x) {
  x[1] *= 3;
  // CHECK: deny.cpp:[[@LINE+1]]:{{[0-9]+}}: error: this needs the device feature shaderInt64
  vkk::atomic_ref<long>(x[0]).fetch_add(1);
}
