// lavapipe's Trunc and RoundEven give wrong results for doubles.
// RUN: %{needs-workaround}
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t to_whole --global 6 'x=[2.5,-3.5,-0.25,0.5,4503599627370495.5,8589934592.75]' \
// RUN:   cut=zeros:6 nearest=zeros:6 --print cut --print nearest | FileCheck %s
// CHECK: cut = [2, -3, -0, 0, 4503599627370495, 8589934592]
// CHECK: nearest = [2, -4, -0, 0, 4503599627370496, 8589934593]
#include <cmath>
#include <vkk/kernel.h>

[[vkk::kernel]] void to_whole(const double* x, double* cut, double* nearest) {
  int i = vkk::global_id();
  cut[i] = std::trunc(x[i]);
  nearest[i] = std::rint(x[i]);
}
