// --addressing=physical: pointers kept in buffers, 64-bit ids, and arrays past the binding limit.
// ALSO-ON-OPENCL: bufferDeviceAddress
// RUN: vkkc %s -o %t --addressing=physical
// RUN: vkkc-run %t chase --global 1 'values=[5,6,7]' links=zeros:3 'order=[2,0,1]' --print values | FileCheck %s
// CHECK: values = [50, 600, 7]

// RUN: vkkc-run %t far_ids --global 2 --offset 6000000000 x=zeros:2 --print x | FileCheck %s --check-prefix=IDS
// IDS: x = [6000000000, 6000000001]

// lavapipe binds at most 128 MiB.
// RUN: vkkc-run %t ends --global 1 x=zeros:40000000 out=zeros:2 --print out | FileCheck %s --check-prefix=LARGE
// LARGE: out = [40000000, 12]

// RUN: vkkc %s -o %t.checked --addressing=physical --check=bounds
// RUN: not vkkc-run %t.checked chase --global 1 'values=[5,6,7]' links=zeros:2 'order=[2,0,1]' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STRAY
// STRAY: index 2, extent 2

// An invocation that goes on to a barrier after a fault does not follow the address that it
// refused.
// RUN: not vkkc-run %t refuse --global 4 links=zeros:4 out=zeros:4 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: assertion failed: link

// A null pointer that all invocations share is not read.
// DEFINE: %{optional} = optional --global 4 links=zeros:1 out=zeros:4 --print out | FileCheck %s --check-prefix=NULL
// RUN: vkkc-run %t %{optional}
// RUN: vkkc %s -o %t.O0 --addressing=physical -O0 && vkkc-run %t.O0 %{optional}
// NULL: out = [-2, -2, -2, -2]
#include <vkk/kernel.h>

[[vkk::kernel]] void chase(int* values, int** links, const int* order) {
  for (int k = 0; k < 3; ++k)
    links[k] = values + order[k];
  *links[order[2]] *= 10;
  *links[order[0]] *= 100;
}

[[vkk::kernel]] void far_ids(long* x) { x[vkk::global_id() % 2] = vkk::global_id(); }

[[vkk::kernel]] void ends(vkk::view<int> x, vkk::view<long> out) {
  x[x.size() - 1] = 5;
  x[out[0]] = 7;
  out[0] = x.size();
  out[1] = x[x.size() - 1 - out[1]] + x[0];
}

[[vkk::kernel, vkk::workgroup_size(4)]] void refuse(int* const* links, int* out) {
  const int* link = links[vkk::global_id()];
  assert(link);
  int value = *link;
  vkk::barrier();
  out[vkk::global_id()] = value;
}

[[vkk::kernel]] void optional(int* const* links, int* out) {
  const int* link = links[0];
  int& own = out[vkk::global_id()];
  own = (own != 0 ? link[1] : -1) + (link ? link[2] : -1);
}
