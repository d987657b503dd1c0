// One Jacobi step for Laplace's equation: each inner point becomes the mean of its four neighbours.
// `next` may be `grid` itself; the result then goes through scratch memory.
//
//   vkkc jacobi.cpp -o jacobi.vkk
//   vkkc-run jacobi.vkk jacobi 'grid=[[0,4,0],[0,0,0],[0,8,0]]' next=@grid --print next
#include <vkk/kernel.h>

using vkk::none, vkk::slice;

[[vkk::array_kernel]] void jacobi(vkk::view<const float, 2> grid, vkk::view<float, 2> next) {
  slice before(none, -2), inner(1, -1), after(2, none);
  next(inner, inner) =
      (grid(before, inner) + grid(after, inner) + grid(inner, before) + grid(inner, after)) * 0.25F;
}
