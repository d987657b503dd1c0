// Each NumPy habit that is not C++ gives one error, with the right spelling.
// ILL-FORMED: every statement is a mistake.
// RUN: not vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning: --implicit-check-not=note:
// RUN: not vkkc %s -o %t -DMEMBERS 2>&1 | FileCheck %s --check-prefix=MEMBER --implicit-check-not=error:
// RUN: not vkkc %s -o %t -DTEMPLATES 2>&1 | FileCheck %s --check-prefix=TEMPLATE --implicit-check-not=error:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void mistakes(view<float, 2> a, view<float, 2> b, view<float> y,
                                    view<int> order, int k) {
#if defined(MEMBERS)
  // MEMBER: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write a.extent(k)
  y = a.shape[0];
  // MEMBER: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write transpose(a)
  b = 2 * a.T;
  // MEMBER: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write a.rank
  y = a.ndim;
  // MEMBER: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write sum(a), or sum(a, axis<k>)
  y = (a * b).sum(1);
  // MEMBER: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write max(a)
  y = eval(a).max();
  // MEMBER: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write reshape(a, m, n)
  b = y.reshape(2, 3);
  // MEMBER: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write eval(a)
  b = a.copy();
#elif defined(TEMPLATES)
  // TEMPLATE-DAG: error: {{.*}}a[mask] has no fixed shape{{.*}}where(mask, a, 0)
  y = 2 * a[a > 0];
  // TEMPLATE-DAG: error: {{.*}}a[mask] has no fixed shape
  y[0] = sum(y[y > 0]);
  // TEMPLATE-DAG: error: {{.*}}write a = where(mask, b, a)
  a[a < 0] = b;
  // TEMPLATE-DAG: error: {{.*}}indices must be an array of integers
  b = a[y];
  // TEMPLATE-DAG: error: {{.*}}none of them twice
  y = sum(a, axis<1, -1>);
  // TEMPLATE-DAG: error: {{.*}}name the axes of a reduction once
  y = sum(a, axis<0>, axis<1>);
  // TEMPLATE-DAG: error: {{.*}}concatenate takes arrays of one rank
  b = concatenate(a, y);
  // TEMPLATE-DAG: error: {{.*}}name the axis, as in sliding_window
  y = sum(sliding_window(a, 3));
  // TEMPLATE-DAG: error: {{.*}}capture with [=]
  y = reduce([&](float p, float q) { return p + q + k; }, a, 0.0F);
  // TEMPLATE-DAG: error: {{.*}}one index for each extent
  b = generate([](int i) { return i; }, 2, 3);
  // TEMPLATE-DAG: error: {{.*}}random numbers are real
  y = uniform<int>(1, 5);
  // TEMPLATE-DAG: error: {{.*}}diagonal needs two axes
  b = diagonal(y);
#else
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write sum(a, axis<1>)
  y = sum(a, 1);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write max(a, axis<1>)
  y = max(a, 1);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write stddev(a, axis<1>)
  y = stddev(a, 1);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write y.assign(x)
  b = a;
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write a(i, j)
  y[0] = y[++k, 1];
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}a[mask] has no fixed shape
  b = (a + 1)[a > 0];
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}a[mask] has no fixed shape
  b = view<const float>(y)[y > 0];
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}as in zeros<float>(m, n)
  b = zeros(2, 3);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}as in eye<float>(n)
  b = eye(3);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}as in normal<float>(seed, m, n)
  b = normal(0, 2, 3);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}without braces
  b = zeros<float>({2, 3});
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}without braces
  b = reshape(y, {2, 3});
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}without braces
  b = concatenate({a, b});
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write transpose<1, 0>(a)
  b = transpose(a, 1, 0);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write flip(a, axis<1>)
  b = flip(a, 1);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write roll(a, n, axis<1>)
  b = roll(a, 2, 1);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write take(a, indices, axis<1>)
  b = take(a, order, 1);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write a[rows]
  y = a(order, order);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}error: {{.*}}write where(mask, a, b)
  y = where(y > 0);
  // CHECK: habits.cpp:[[@LINE+1]]:{{.*}}warning: {{.*}}write matmul(a, b)
  y = dot(a, b) + dot(a, b, axis<0, 1>) + dot(y, y);
#endif
}
