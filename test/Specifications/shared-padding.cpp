// `shared_bytes` counts the padding that a driver may put between shared arrays.
// RUN: vkkc %s -O0 -o %t && vkkc-run %t --describe | FileCheck %s
// RUN: vkkc %s -O2 -o %t && vkkc-run %t --describe | FileCheck %s
// CHECK: shared bytes: ["add",24,["mul",["max",1,["ceil_div",{{.*}},8]],8]]
//
// DEFINE: %{run} = env VKK_MIN_LIMITS=1 vkkc-run %t padded --backend vulkan --global 1 'x=[1]' k=0
// RUN: %{run} rest=4090 --print x | FileCheck %s --check-prefix=FITS
// FITS: x = [6]
// RUN: not %{run} rest=4091 2>&1 | FileCheck %s --check-prefix=OVER
// OVER: needs 16392 bytes of shared memory
#include <vkk/kernel.h>

[[vkk::kernel, vkk::workgroup_size(1)]] void padded(vkk::shared_view<int> rest, double* x, int k) {
  auto odd = vkk::shared<int, 3>();
  auto wide = vkk::shared<double, 1>();
  wide[k] = x[0];
  odd[k] = 2;
  rest[k] = 3;
  vkk::barrier();
  x[0] = wide[0] + odd[0] + rest[0];
}
