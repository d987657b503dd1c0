// Each mistake with a scan, a sort or a scatter gives one short message.
// ILL-FORMED: every statement is a mistake.
// RUN: not vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <vkk/arrays.h>

#include <complex>

using namespace vkk;

[[vkk::array_kernel]] void mistakes(view<float, 2> m, view<float> x, view<int> n,
                                    view<std::complex<float>> z) {
  // CHECK-DAG: error: {{.*}}write cumsum(a, axis<1>) for cumsum(a, 1)
  cumsum(m, 1);
  // CHECK-DAG: error: {{.*}}write sort(a, axis<1>) for sort(a, 1)
  sort(m, 1);
  // CHECK-DAG: error: {{.*}}the array does not have this axis
  cumsum(m, axis<2>);
  // CHECK-DAG: error: {{.*}}a scan's function must take two elements and give one
  scan([](float a) { return a; }, x);
  // CHECK-DAG: error: {{.*}}sort, argsort and top_k need an array of real numbers
  sort(z);
  // CHECK-DAG: error: {{.*}}add_at adds only integers to an array of integers
  add_at(n, n, x);
  // CHECK-DAG: error: {{.*}}indices must be an array of integers
  bincount(x, 3);
  // CHECK-DAG: error: {{.*}}compress needs a mask
  compress(n, x, x);
  // CHECK-DAG: error: {{.*}}compress's output needs one axis in place of the mask's axes
  compress(m > 0, m, m);
}
