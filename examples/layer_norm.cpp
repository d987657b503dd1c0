// Layer normalization: each row gets mean 0 and variance 1, and then a gain and a bias per column.
//
//   vkkc layer_norm.cpp -o layer_norm.vkk
//   vkkc-run layer_norm.vkk layer_norm 'x=[[1,3]]' 'gain=[1,2]' 'bias=[0,1]' y=zeros:1x2 --print y
#include <vkk/kernel.h>

using vkk::axis, vkk::keepdims, vkk::view;

[[vkk::array_kernel]] void layer_norm(view<const float, 2> x, view<const float> gain,
                                      view<const float> bias, view<float, 2> y) {
  auto centred = x - vkk::mean(x, axis<1>, keepdims);
  auto variance = vkk::mean(centred * centred, axis<1>, keepdims);
  y = centred * vkk::rsqrt(variance + 1e-5F) * gain + bias;
}
