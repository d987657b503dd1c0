// A callable gets what it captures intact, however that is packed into words on its way to a step.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t.O0 -O0
// RUN: vkkc %s -o %t.O2 -O2
// RUN: vkkc-run %t.O0 gather 'at=[1,0]' 'table=[[10,11,12],[20,21,22]]' y=zeros:2 --print y | FileCheck %s
// RUN: vkkc-run %t.O2 gather 'at=[1,0]' 'table=[[10,11,12],[20,21,22]]' y=zeros:2 --print y | FileCheck %s
#include <vkk/kernel.h>

using namespace vkk;

// CHECK: y = [353, 343]
[[vkk::array_kernel]] void gather(view<const int> at, view<const int, 2> table, view<long> y) {
  auto by_value = [=](int row) { return table(row, 1); };
  auto turned = [t = transpose(table)](int row) { return t(2, row) - t(0, row); };
  long both_extents = long(table.extent(1)) << 32 | unsigned(table.extent(0));
  y = map(by_value, at) + map(turned, at) + (both_extents >> 32) * 110;
}
