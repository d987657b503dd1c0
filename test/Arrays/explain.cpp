// RUN: vkkc %s --explain | FileCheck %s
#include <vkk/kernel.h>

using namespace vkk;

// CHECK-LABEL: {{^}}fused:
// CHECK-NEXT: step 1, lines [[@LINE+2]], [[@LINE+3]]: fuses 2 statements, if
[[vkk::array_kernel]] void fused(view<const int> a, view<int> b, view<int> c) {
  b = a + 1;
  c = b * a;
}

// CHECK-LABEL: {{^}}shifted:
// CHECK: line [[@LINE+3]]: assigns to 'b'; split {{.*}} 'a' is written, and used at other positions
[[vkk::array_kernel]] void shifted(view<int> a, view<int> b) {
  a = 1;
  b = a(slice(none, none, -1));
}

// The maximum is used twice, and computed once.
// CHECK-LABEL: {{^}}shares:
// CHECK-NEXT: step 1, {{.*}} keeping each row on chip
// CHECK-COUNT-2: otherwise: reduces into scratch
// CHECK-NOT: reduces
[[vkk::array_kernel]] void shares(view<const int, 2> m, view<long, 2> out) {
  auto below = m - max(m, axis<1>)(slice(), newaxis);
  out = below + sum(below, axis<1>)(slice(), newaxis);
}

// CHECK-LABEL: {{^}}totals:
// CHECK: joins the parts, {{.*}} the reduction's last step assigns to 'out'
// CHECK-NOT: step
[[vkk::array_kernel]] void totals(const int* __restrict m, long* __restrict out, int rows) {
  view(out, 100) = 2 * sum(view(m, rows, 100), axis<0>);
}
