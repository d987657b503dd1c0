// --narrow computes in 32 bits, warns where that loses precision, and changes no layout.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t --narrow=f64,i64 --deny=shaderFloat64,shaderInt64 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: vkkc-run %t reals --global 1 scale=0.1 'x=[3,0.1,0,0,2.75]' --print x | FileCheck %s --check-prefix=REAL
// REAL: x = [0.30000001192092896, 0.1, 0.1, 0.75, 2]
// RUN: vkkc-run %t integers --global 1 step=-7 'x=[6,5000000000,0]' 'u=[3000000000]' --print x --print u \
// RUN:   | FileCheck %s --check-prefix=INTEGER
// INTEGER: x = [-42, 5000000000, 5000000000]
// INTEGER: u = [3000000001]
// RUN: not vkkc-run %t integers --global 1 step=5000000000 x=zeros:3 u=zeros:1 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: 'step'
#include <cmath>
#include <vkk/kernel.h>

[[vkk::kernel]] void reals(double scale, double* x) {
  // CHECK: narrow.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: double loses precision
  x[0] *= scale;
  x[2] = x[1];
  // CHECK: narrow.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: double loses precision
  x[3] = std::modf(x[4], &x[4]);
}

// RUN: vkkc-run %t split --global 1 'x=[48]' 'n=[0]' --print x --print n | FileCheck %s --check-prefix=SPLIT
// SPLIT: x = [0.75]
// SPLIT: n = [6]
// CHECK: narrow.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: double loses precision
[[vkk::kernel]] void split(double* x, int* n) { x[0] = std::frexp(x[0], n); }

[[vkk::kernel]] void integers(long step, long* x, unsigned long* u) {
  // CHECK: narrow.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: 64-bit integer arithmetic loses precision
  x[0] *= step;
  x[2] = x[1];
  // CHECK: narrow.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: 64-bit integer arithmetic loses precision
  u[0] += 1;
}
