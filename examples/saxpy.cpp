// y += a * x, one element to an invocation.
//
//   vkkc saxpy.cpp -o saxpy.vkk
//   vkkc-run saxpy.vkk saxpy --global 3 a=2 'x=[1,2,3]' y=zeros:3 --print y
#include <vkk/kernel.h>

[[vkk::kernel]] void saxpy(float a, vkk::view<const float> x, vkk::view<float> y) {
  int i = vkk::global_id();
  y[i] += a * x[i];
}
