// When a driver refuses a kernel with large local arrays, the error names them.
// RUN: %{build-other-device} -o %t.so
// RUN: vkkc %s -o %t
// RUN: export VKK_VULKAN_LIBRARY=%t.so && export VKK_TEST_DRIVER=no-pipelines
// RUN: not vkkc-run %t large --global 1 x=zeros:2 2>&1 | FileCheck %s --check-prefix=LARGE
// RUN: not vkkc-run %t small --global 1 x=zeros:2 2>&1 | FileCheck %s --check-prefix=SMALL
// LARGE: local arrays, heap and stack take 20000 bytes for each invocation
// SMALL: cannot compile the module: the driver returned VkResult -13
#include <vkk/kernel.h>

template <int Count> void tally(int* x) {
  int counts[Count] = {};
  ++counts[x[0]];
  x[0] = counts[x[1]];
}

[[vkk::kernel]] void large(int* x) { tally<5000>(x); }
[[vkk::kernel]] void small(int* x) { tally<50>(x); }
