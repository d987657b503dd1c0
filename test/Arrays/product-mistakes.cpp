// Each mistake gives one short message.
// ILL-FORMED: every statement is a mistake.
// RUN: not vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void mistakes(view<float, 2> a, view<vec<int, 2>> pairs) {
  // CHECK-DAG: error: {{.*}}einsum's string may hold only letters
  a = einsum<"ij;jk">(a, a);
  // CHECK-DAG: error: {{.*}}one part for each operand
  a = einsum<"ij,jk">(a);
  // CHECK-DAG: error: {{.*}}one letter for each axis
  a = einsum<"ijk,jk">(a, a);
  // CHECK-DAG: error: {{.*}}cannot have a letter twice
  a = einsum<"ij->ii">(a);
  // CHECK-DAG: error: {{.*}}has a letter that no operand has
  a = einsum<"ij->ik">(a);
  // CHECK-DAG: error: {{.*}}result needs '...'
  a = einsum<"...j->j">(a);
  // CHECK-DAG: error: {{.*}}takes its string as a template argument
  a = einsum("ij,jk", a, a);
  // CHECK-DAG: error: {{.*}}multiply by a scalar with *
  a = matmul(2, a);
  // CHECK-DAG: error: {{.*}}outer takes two arrays of numbers
  a = outer(a, pairs);
}
