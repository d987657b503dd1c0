// c = 2 * (a b) + 1 for a of 64 x 32 and b of 32 x 64, given as its transpose.
#include <cassert>
#include <vkk/kernel.h>

using Input = vkk::view<const vkk::half, 2>;
using vkk::matrix_use;
constexpr vkk::scope everyone = vkk::scope::workgroup;

static void in_matrices(Input a, Input transposed, vkk::view<float, 2> c) {
  vkk::matrix<vkk::half, 64, 32, matrix_use::a, everyone> left;
  vkk::matrix<vkk::half, 32, 64, matrix_use::b, everyone> right;
  vkk::matrix<float, 64, 64, matrix_use::accumulator, everyone> total;
  left.load(a);
  right.load(vkk::transpose(transposed));
  total = 2 * vkk::multiply_add(left, right, total);
  total.apply([](float x) { return x + 1; }).store(c);
}

[[vkk::kernel]] [[vkk::workgroup_size(128)]] void either(Input a, Input b, int faulty,
                                                         vkk::view<float, 2> c) {
  assert(vkk::local_id() != faulty);
  if (vkk::workgroup::has_matrices()) {
    in_matrices(a, b, c);
    return;
  }
  for (int at = vkk::local_id(); at < 64 * 64; at += 128) {
    float total = 0;
    for (int k = 0; k < 32; ++k)
      total += a(at / 64, k) * b(at % 64, k);
    c(at / 64, at % 64) = 2 * total + 1;
  }
}

#ifdef UNGUARDED
[[vkk::kernel]] [[vkk::workgroup_size(128)]] void always(Input a, Input b, vkk::view<float, 2> c) {
  in_matrices(a, b, c);
}
#endif
