// PoCL's compiler crashes on a value that is undefined on one way to a barrier. The product's step
// has some, and its barriers are under the condition that the device has not left the loop.
// REQUIRES: opencl
// RUN: %{needs-workaround} --target=opencl
// RUN: vkkc %s --target=opencl -o %t
// RUN: vkkc-run %t grow --backend opencl 'a=[[1,1],[1,0]]' 'x=[1,0]' --print x | FileCheck %s
// CHECK: x = [13, 8]
#include <vkk/arrays.h>

[[vkk::array_kernel]] void grow(vkk::view<const float, 2> a, vkk::view<float> x) {
  while (x[0] < 10)
    x = vkk::eval(vkk::matmul(a, x));
}
