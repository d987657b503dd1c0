// Solves a x = b for a symmetric, positive definite matrix, starting from the x that is given. The
// whole solver is one launch, and the device decides when it has converged.
//
//   vkkc conjugate_gradients.cpp -o solve.vkk --explain
//   vkkc-run solve.vkk solve 'a=[[4,1],[1,3]]' 'b=[1,2]' x=zeros:2 tolerance=1e-10 --print x
#include <vkk/arrays.h>

using namespace vkk;

/// It stops once the squares of the residual add up to no more than `tolerance`.
[[vkk::array_kernel]] void solve(view<const float, 2> a, view<const float> b, view<float> x,
                                 float tolerance) {
  auto r = eval(b - matmul(a, x));
  auto p = eval(r);
  float rr = dot(r, r);
  for (int i = 0; i < b.size() && rr > tolerance; ++i) {
    auto q = eval(matmul(a, p));
    float step = rr / dot(p, q);
    x += step * p;
    r -= step * q;
    float next = dot(r, r);
    p = r + next / rr * p;
    rr = next;
  }
}
