// Two products with reductions along the rows between them.
// PoCL's usual way of running a workgroup takes minutes to compile these.
// SLOW: its kernels take long to compile.
// RUN: env POCL_WORK_GROUP_METHOD=cbs %python %S/Inputs/attention.py %s %t
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void masked(view<const float, 3> q, view<const float, 3> k,
                                  view<const float, 3> v, view<const bool, 2> mask,
                                  view<float, 3> y) {
  auto s = where(mask, matmul(q, transpose<0, 2, 1>(k)) * 0.25F, -__builtin_inff());
  auto e = exp(s - max(s, axis<-1>, keepdims));
  y = matmul(e / sum(e, axis<-1>, keepdims), v);
}

[[vkk::array_kernel]] void divided_after(view<const double, 2> q, view<const double, 2> k,
                                         view<const double, 2> v, view<double, 2> y) {
  auto s = matmul(q, transpose(k));
  auto e = exp(s - max(s, axis<-1>, keepdims));
  y += matmul(e, v) / sum(e, axis<-1>, keepdims);
}

// It is no softmax, and one operand has a reduction of its own.
[[vkk::array_kernel]] void centered(view<const float, 2> q, view<const float, 2> k,
                                    view<const float, 2> v, view<float, 2> y) {
  auto s = matmul(q - max(q, axis<1>, keepdims), transpose(k));
  y = matmul(s - min(s, axis<1>, keepdims), v);
}
