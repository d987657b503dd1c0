// NVIDIA's driver takes a NonWritable buffer for constant even when it is Aliased, and reads it
// once before the loop.
// ALSO-ON-OPENCL:
// RUN: %{needs-workaround}
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t double_often --global 2 times=3 'to=[1,5]' from=@to --print to | FileCheck %s
// CHECK: to = [8, 40]
#include <vkk/kernel.h>

[[vkk::kernel]] void double_often(int times, int* to, const int* from) {
  int i = vkk::global_id();
  for (int k = 0; k < times; ++k)
    to[i] += from[i];
}
