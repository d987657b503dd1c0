// The kernels that array_products.py times.
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void product_f32(view<const float, 2> a, view<const float, 2> b,
                                       view<float, 2> y) {
  y = matmul(a, b);
}

[[vkk::array_kernel]] void product_f16(view<const half, 2> a, view<const half, 2> b,
                                       view<float, 2> y) {
  y = matmul(a, b);
}

[[vkk::array_kernel]] void product_f64(view<const double, 2> a, view<const double, 2> b,
                                       view<double, 2> y) {
  y = matmul(a, b);
}

[[vkk::array_kernel]] void matrix_vector(view<const float, 2> a, view<const float> b,
                                         view<float> y) {
  y = matmul(a, b);
}

[[vkk::array_kernel]] void vector_matrix(view<const float> a, view<const float, 2> b,
                                         view<float> y) {
  y = matmul(a, b);
}

[[vkk::array_kernel]] void batched(view<const float, 3> a, view<const float, 3> b,
                                   view<float, 3> y) {
  y = matmul(a, b);
}

static auto gelu(const auto& x) {
  return 0.5F * x * (1 + tanh(0.79788456F * (x + 0.044715F * x * x * x)));
}

// Each round has weights of its own, as a network's layers do, so none are in the cache.
[[vkk::array_kernel]] void layers(view<const float> x, view<const float, 3> w,
                                  view<const float> bias, view<float> y) {
  for (int i = 0; i < w.extent(0); ++i)
    y += matmul(gelu(x), w[i]) + bias;
}

[[vkk::array_kernel]] void transposed_layers(view<const float> x, view<const float, 3> w,
                                             view<const float> bias, view<float> y) {
  for (int i = 0; i < w.extent(0); ++i)
    y += matmul(w[i], gelu(x)) + bias;
}

[[vkk::array_kernel]] void attention(view<const float, 3> q, view<const float, 3> k,
                                     view<const float, 3> v, view<float, 3> y) {
  auto s = matmul(q, transpose<0, 2, 1>(k)) * rsqrt(static_cast<float>(q.extent(2)));
  auto e = exp(s - max(s, axis<-1>, keepdims));
  y = matmul(e / sum(e, axis<-1>, keepdims), v);
}

[[vkk::array_kernel]] void convolution(view<const float, 4> x, view<const float, 4> w,
                                       view<float, 4> y) {
  y = einsum<"nhwcij,ijco->nhwo">(sliding_window(pad(x, 1, axis<1, 2>), 3, axis<1, 2>), w);
}
