// With 256 invocations, these arrays would overrun the stack of one of PoCL's threads.
// REQUIRES: opencl
// RUN: vkkc %s --target=opencl -o %t
// RUN: vkkc-run %t sum_squares --backend opencl --device cpu --global 3 \
// RUN:   'counts=[1,10,1000]' size=zeros:1 --print counts --print size | FileCheck %s
// CHECK: counts = [0, 285, 332833500]
// CHECK: size = [64]
#include <vkk/kernel.h>

[[vkk::kernel]] void sum_squares(vkk::view<int> counts, int* size) {
  int squares[12000];
  int count = counts[vkk::global_id()], total = 0;
  for (int i = 0; i < count; ++i)
    squares[i * 7 % 12000] = i * i;
  for (int i = count - 1; i >= 0; --i)
    total += squares[i * 7 % 12000];
  counts[vkk::global_id()] = total;
  *size = vkk::local_size();
}
