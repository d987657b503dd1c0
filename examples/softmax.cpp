// The softmax of each row. A row stays in registers, so memory is read once and written once.
//
//   vkkc softmax.cpp -o softmax.vkk --explain
//   vkkc-run softmax.vkk softmax 'x=[[1,2,3],[0,0,0]]' y=zeros:2x3 --print y
#include <vkk/kernel.h>

using vkk::axis, vkk::keepdims;

[[vkk::array_kernel]] void softmax(vkk::view<const float, 2> x, vkk::view<float, 2> y) {
  auto e = vkk::exp(x - vkk::max(x, axis<1>, keepdims));
  y = e * (1 / vkk::sum(e, axis<1>, keepdims));
}
