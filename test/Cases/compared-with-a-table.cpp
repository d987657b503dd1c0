// A pointer that is compared with a constant table may still be written through.
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t count --global 3 x=zeros:2 --print x | FileCheck %s
// CHECK: x = [0, 3]
#include <vkk/kernel.h>

constexpr int table[] = {1, 2};

[[vkk::kernel]] void count(int* x) {
  if (x == table)
    vkk::atomic_ref(x[0]).exchange(1);
  else
    vkk::atomic_ref(x[1]).fetch_add(1);
}
