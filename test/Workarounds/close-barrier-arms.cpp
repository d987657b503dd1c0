// The product's barriers are under the condition that the device gets there. Only one invocation
// of a team stores its result, and PoCL takes the branch for that wrongly.
// REQUIRES: opencl
// RUN: %{needs-workaround} --target=opencl
// RUN: vkkc %s --target=opencl -o %t
// RUN: vkkc-run %t row_sums --backend opencl a=zeros:5x67 x=zeros:67 y=zeros:5 --print y \
// RUN:   | FileCheck %s
// CHECK: y = [67, 67, 67, 67, 67]
#include <vkk/arrays.h>

[[vkk::array_kernel]] void row_sums(vkk::view<const float, 2> a, vkk::view<const float> x,
                                    vkk::view<float> y) {
  if (x[0] == 0)
    y = vkk::matmul(a + 1, x + 1);
}
