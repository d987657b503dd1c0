// STREAM's triad, which measures memory bandwidth.
#include <vkk/kernel.h>

using float4 = vkk::vec<float, 4>;

[[vkk::kernel]] void triad(vkk::view<const float4> a, vkk::view<const float4> b,
                           vkk::view<float4> c) {
  int i = vkk::global_id();
  c[i] = a[i] + 3.0f * b[i];
}
