// With -g an OpenCL module has the user's lines, and -g and -O0 reach the driver.
// REQUIRES: opencl, spirv-tools
// RUN: vkkc %s -o %t --target=opencl -O0 -g && spirv-dis %t/mix.opencl.spv | FileCheck %s
// RUN: vkkc-run %t mix --global 2 'x=[4,6]' --print x | FileCheck %s --check-prefix=RESULT
// RESULT: x = [29, 43]
// RUN: env VKK_OPENCL_LIBRARY=%build/lib/libvkkcFaultyOpenCL.so VKK_TEST_DRIVER=show-options \
// RUN:   vkkc-run %t mix --global 1 'x=[4]' 2>&1 | FileCheck %s --check-prefix=OPTIONS
// OPTIONS: built with '-cl-opt-disable -g'
// RUN: vkkc %s -o %t --target=opencl && spirv-dis %t/mix.opencl.spv | not grep OpLine
#include <vkk/kernel.h>

static int seven_times(int value);

// CHECK-DAG: [[OWN:%[0-9]+]] = OpString "{{.*}}opencl-build-options.cpp"
// CHECK-DAG: [[OTHER:%[0-9]+]] = OpString "{{.*}}other.h"
// CHECK: OpLine [[OTHER]] 500
// CHECK-NEXT: OpIMul
[[vkk::kernel]] void mix(vkk::view<int> x) {
  int product = seven_times(x[vkk::global_id()]);
  // CHECK: OpLine [[OWN]] [[@LINE+2]]
  // CHECK-NEXT: OpBitwiseXor
  x[vkk::global_id()] = product ^ 1;
}

#line 500 "other.h"
static int seven_times(int value) { return value * 7; }
