// A kernel gets the subgroup size that it asks for, or is refused.
// RUN: %{build-other-device} -o %t.so
// RUN: vkkc-run --list-devices --backend vulkan | sed -nE 's/.*subgroup size: ([0-9]+).*/-DLANES=\1/p' \
// RUN:   | head -1 > %t.flags
// RUN: vkkc %s @%t.flags -o %t
// DEFINE: %{run} = vkkc-run %t has_lanes --backend vulkan --global 64 same=zeros:1 --print same
// RUN: export VKK_VULKAN_LIBRARY=%t.so && export VKK_TEST_DRIVER=wider-subgroups
// RUN: %{run} | FileCheck %s
// CHECK: same = [1]
//
// A device with several sizes may run any of them, unless one can be required.
// RUN: env VKK_HIDE_FEATURES=subgroupSizeControl not %{run} 2>&1 | FileCheck %s --check-prefix=VARIES
// VARIES: it needs subgroupSizeControl, to be sure of its subgroup size
#include <vkk/kernel.h>

#ifndef LANES
#define LANES 32
#endif

[[vkk::kernel, vkk::workgroup_size(64), vkk::subgroup_size(LANES)]] void has_lanes(int* same) {
  *same = vkk::subgroup::size() == LANES;
}
