// Misusing the kernel headers gives a message that says what is wrong.
// ILL-FORMED: every statement is a mistake.
// RUN: not vkkc %s -o %t 2>&1 | FileCheck %s
#include <vkk/kernel.h>

using vkk::matrix_use;

[[vkk::kernel]] void mistakes(vkk::view<float> a, vkk::view<float> b, vkk::view<const float, 2> c,
                              vkk::view<short> narrow) {
  // CHECK-DAG: error: overload resolution selected deleted operator '='
  a = b;
  // CHECK-DAG: error: {{.*}}a view of const elements is read-only
  c[0] = 1;
  // CHECK-DAG: error: {{.*}}there are more indices than the view has axes
  a(1, 2);
  // CHECK-DAG: error: {{.*}}a view cannot be assigned to one of lower rank
  a.assign(c);
  // CHECK-DAG: error: {{.*}}transpose must name each axis once
  vkk::transpose<0, 0>(c);
  // CHECK-DAG: error: {{.*}}reshape needs row-major order
  vkk::reshape(vkk::transpose(c), -1);
  // CHECK-DAG: error: {{.*}}a shared array needs positive extents
  vkk::shared<int, 4, 0>();
  // CHECK-DAG: error: {{.*}}atomic_ref needs a trivially copyable type of 4 or 8 bytes
  vkk::atomic_ref(narrow[0]).load();
  // CHECK-DAG: error: {{.*}}bit reductions take integers
  vkk::subgroup::bit_or(1.0F);
  // CHECK-DAG: error: invalid operands to binary expression ('vkk::vec<int, 2>' and 'float')
  vkk::vec<int, 2>() * 0.5F;
  // CHECK-DAG: error: {{.*}}multiply_add takes matrices of M x K, K x N and M x N elements
  (void)multiply_add(vkk::matrix<vkk::half, 8, 16, matrix_use::a>(),
                     vkk::matrix<vkk::half, 8, 8, matrix_use::b>(),
                     vkk::matrix<float, 8, 8, matrix_use::accumulator>());
}
