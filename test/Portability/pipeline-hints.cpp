// A pipeline is told that its ids start at 0, and how wide its subgroups are, only when that is so.
// RUN: vkkc %s -o %t && %{build-other-device} -o %t.so
// DEFINE: %{run} = env VKK_VULKAN_LIBRARY=%t.so VKK_TEST_DRIVER=show-constants vkkc-run %t
// DEFINE: %{only} = FileCheck %s --implicit-check-not='constant 6000{{[34]}}' --check-prefix
//
// RUN: %{run} note --global 2 last=zeros:1 --print last | %{only} PLAIN
// PLAIN: constant 60003 = 0
// PLAIN: last = [1]
// RUN: %{run} note --global 2 --offset 5 last=zeros:1 --print last | %{only} OFFSET
// OFFSET: last = [6]
// RUN: env VKK_MIN_LIMITS=1 %{run} note --global 1,70000 --local 1,1 last=zeros:1 --print last \
// RUN:   | %{only} SPLIT
// SPLIT: last = [69999]
//
// RUN: %{run} total --global 64,2 --local 64,2 sums=zeros:2 --print sums | %{only} FULL
// FULL: constant 60004 =
// FULL: sums = [8128, 0]
// RUN: %{run} total --global 33,2 --local 33,2 sums=zeros:2 --print sums | %{only} PARTIAL
// PARTIAL: sums = [2145, 0]
#include <vkk/kernel.h>

[[vkk::kernel]] void note(int* last) {
  vkk::atomic_ref<int>(*last).fetch_max(vkk::global_id(0) + vkk::global_id(1));
}

[[vkk::kernel]] void total(int* sums) {
  sums[0] = vkk::workgroup::sum(vkk::local_index());
  sums[1] = vkk::subgroup::count() - 1 - vkk::workgroup::max(vkk::subgroup::id());
}
