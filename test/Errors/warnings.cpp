// RUN: vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: vkkc -w %s -o %t 2>&1 | count 0
// RUN: rm -r %t && not vkkc -Werror %s -o %t 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not ls %t
// ERROR: error: an unsuffixed literal
#include <cmath>
#include <vkk/kernel.h>

[[vkk::kernel, vkk::workgroup_size(32)]] void leaves_early(int* x) {
  for (int round = 0;; ++round) {
    x[0] += vkk::subgroup::sum(round);
    if (round == x[vkk::local_id()]) {
      // CHECK: warnings.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: this subgroup operation is on the way out of a loop
      x[1] = vkk::subgroup::sum(1);
      break;
    }
  }
  x[2] = vkk::subgroup::sum(1);
}

float host_only(float x) { return float(x * 0.1); }

[[vkk::kernel]] void literals(float* x) {
  // CHECK: warnings.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: an unsuffixed literal makes this float arithmetic double
  x[0] = float(x[0] * 0.1);
  // CHECK: warnings.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: an unsuffixed literal
  x[1] += -1.0 / 3;
  // CHECK: warnings.cpp:[[@LINE+1]]:{{[0-9]+}}: warning: an unsuffixed literal
  x[2] = float(std::pow(x[2], 2.2));
  x[3] = float(double(x[3]) * 0.1);
  x[4] = x[4] * 0.1f;
  x[5] = 0.1;
}
