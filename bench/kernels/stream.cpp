// STREAM's kernels. Its dot product is in collective.cpp.
#include <vkk/kernel.h>

using vkk::view;
using float4 = vkk::vec<float, 4>;

[[vkk::kernel]] void stream_copy(view<const float4> a, view<float4> c) {
  int i = vkk::global_id();
  c[i] = a[i];
}

[[vkk::kernel]] void stream_scale(float factor, view<const float4> a, view<float4> c) {
  int i = vkk::global_id();
  c[i] = factor * a[i];
}

[[vkk::kernel]] void stream_add(view<const float4> a, view<const float4> b, view<float4> c) {
  int i = vkk::global_id();
  c[i] = a[i] + b[i];
}

[[vkk::kernel]] void stream_triad(float factor, view<const float4> a, view<const float4> b,
                                  view<float4> c) {
  int i = vkk::global_id();
  c[i] = a[i] + factor * b[i];
}

[[vkk::kernel]] void plain_triad(float factor, view<const float> a, view<const float> b,
                                 view<float> c) {
  int i = vkk::global_id();
  c[i] = a[i] + factor * b[i];
}
