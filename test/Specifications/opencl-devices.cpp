// OpenCL devices that have less than PoCL, or name it otherwise.
// REQUIRES: opencl, spirv-tools
// RUN: %cxx -std=c++20 -shared -fPIC -isystem %prefix/include %S/Inputs/other_opencl_device.cpp \
// RUN:   -Wl,--no-as-needed %prefix/lib/libOpenCL.so.1 -o %t.so
// RUN: export VKK_OPENCL_LIBRARY=%t.so && export VKK_BACKEND=opencl
// RUN: vkkc %s --target=opencl -o %t
// DEFINE: %{run} = vkkc-run %t
// DEFINE: %{swap} = %{run} swap_lanes --global 8 'x=[1,2,3,4,5,6,7,8]' --print x
// DEFINE: %{total} = %{run} total --global 4 'x=[1,2,3,4]' --print x
// DEFINE: %{numbers} = %{run} numbers --global 3,2 step=10 x=zeros:2x3 --print x
//
// RUN: vkkc %s --target=opencl -O0 --emit=spirv-asm | FileCheck %s --check-prefix=MODE
// RUN: vkkc %s --target=opencl -O2 --emit=spirv-asm | FileCheck %s --check-prefix=MODE
// MODE: OpExecutionMode {{.*}} SubgroupSize 8
// RUN: env VKK_TEST_DRIVER=core-subgroups %{swap} | FileCheck %s --check-prefix=SWAPPED
// SWAPPED: x = [28, 18, 48, 38, 68, 58, 88, 78]
//
// RUN: env VKK_TEST_DRIVER=spirv1.2 not %{swap} 2>&1 | FileCheck %s --check-prefix=VERSION
// VERSION: it needs SPIR-V_1.3
// RUN: env VKK_TEST_DRIVER=every-subgroup %{total} 2>&1 | FileCheck %s --check-prefixes=REJECTED,TOTAL
// RUN: env VKK_TEST_DRIVER=every-subgroup,spirv1.2 %{total} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TOTAL --implicit-check-not=rejected
// REJECTED: rejected a module
// TOTAL: x = [10, 10, 10, 10]
//
// RUN: env VKK_TEST_DRIVER=opencl2.0 not %{numbers} 2>&1 | FileCheck %s --check-prefix=OLD
// OLD: is older than OpenCL 2.1
// RUN: env VKK_TEST_DRIVER=opencl2.1 %{numbers} | FileCheck %s --check-prefix=NUMBERS
// NUMBERS: x = {{\[\[}}0, 1, 2], [10, 11, 12]]
//
// RUN: env VKK_TEST_DRIVER=save-module VKK_TEST_MODULE=%t.spv \
// RUN:   VKK_HIDE_FEATURES=CL_DEVICE_ATOMIC_ORDER_SEQ_CST %{total} | FileCheck %s --check-prefix=TOTAL
// RUN: spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix=WEAKER
// WEAKER: OpControlBarrier %uint_2 %uint_2 %uint_776
//
// A kernel may allow smaller workgroups than its device.
// RUN: env VKK_TEST_INVOCATIONS=8 %{numbers} | FileCheck %s --check-prefix=NUMBERS
// RUN: env VKK_TEST_INVOCATIONS=2 not %{total} 2>&1 | FileCheck %s --check-prefix=FIXED
// FIXED: allows it 2 invocations
#include <vkk/kernel.h>

[[vkk::kernel, vkk::workgroup_size(8), vkk::subgroup_size(8)]] void swap_lanes(int* x) {
  int i = vkk::local_id();
  x[i] = 10 * vkk::subgroup::shuffle_xor(x[i], 1) + vkk::subgroup::size();
}

[[vkk::kernel, vkk::workgroup_size(4)]] void total(int* x) {
  x[vkk::local_id()] = vkk::workgroup::sum(x[vkk::local_id()]);
}

[[vkk::kernel]] void numbers(vkk::spec<int> step, vkk::view<int, 2> x) {
  x(vkk::global_id(1), vkk::global_id(0)) = step * vkk::global_id(1) + vkk::global_id(0);
}
