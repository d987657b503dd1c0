// Each mistake gives one short message.
// ILL-FORMED: every statement is a mistake.
// RUN: not vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::kernel]] void mistakes(view<float> a, view<const float, 2> m, view<vec<int, 2>> pairs) {
  // CHECK-DAG: error: {{.*}}this operation does not apply to the arrays' elements
  a = a % 2;
  // CHECK-DAG: error: {{.*}}the array does not have this axis
  a = sum(m, axis<2>);
  // CHECK-DAG: error: {{.*}}minimum and maximum compare two
  a = max(a, 0);
  // CHECK-DAG: error: {{.*}}an expression is read-only
  a + 1 = 2;
  // CHECK-DAG: error: {{.*}}an array is neither true nor false
  if (a > 0)
    return;
  // CHECK-DAG: error: {{.*}}a view cannot be assigned to one of lower rank
  a = m + 1;
  // CHECK-DAG: error: {{.*}}the source's elements do not convert
  a = pairs;
}
