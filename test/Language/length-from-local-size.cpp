// A kernel that does not cooperate may get any workgroup size, so an array whose length follows
// from that size is checked as the kernel runs.
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t count --global 4 --local 4 out=zeros:4 --print out | FileCheck %s
// CHECK: out = [4, 4, 4, 4]
// RUN: not vkkc-run %t count --global 16 --local 16 out=zeros:16 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LONG
// LONG: array length is negative or above its capacity
#include <vkk/kernel.h>

[[vkk::kernel]] void count(int* out) {
  auto ones = vkk::local<int, 8>(vkk::local_size(), vkk::filled(1));
  out[vkk::global_id()] = vkk::sum(ones);
}
