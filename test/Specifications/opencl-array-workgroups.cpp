// An array kernel takes no workgroup size, so it follows the limit that its OpenCL kernels have.
// REQUIRES: opencl
// RUN: %cxx -std=c++20 -shared -fPIC -isystem %prefix/include %S/Inputs/other_opencl_device.cpp \
// RUN:   -Wl,--no-as-needed %prefix/lib/libOpenCL.so.1 -o %t.so
// RUN: export VKK_OPENCL_LIBRARY=%t.so && export VKK_BACKEND=opencl
// RUN: vkkc %s --target=opencl -o %t
// RUN: %python -c "import numpy; numpy.save('%t.npy', numpy.arange(9000, dtype='i4').reshape(3, 3000))"
// DEFINE: %{run} = vkkc-run %t from_largest x=%t.npy y=zeros:3x3000 sums=zeros:3 --print sums
// RUN: env VKK_TEST_INVOCATIONS=32 %{run} | FileCheck %s
// RUN: env VKK_TEST_INVOCATIONS=100 %{run} | FileCheck %s
// CHECK: sums = [4498500, 4498500, 4498500]
// RUN: env VKK_TEST_INVOCATIONS=16 not %{run} 2>&1 | FileCheck %s --check-prefix=TOO-FEW
// TOO-FEW: has the workgroup size 32,1,1, but {{.*}} allows it 16 invocations
#include <vkk/kernel.h>

using vkk::axis, vkk::keepdims, vkk::view;

[[vkk::array_kernel]] void from_largest(view<const int, 2> x, view<int, 2> y, view<int> sums) {
  y = vkk::max(x, axis<1>, keepdims) - x;
  sums = vkk::sum(y, axis<1>);
}
