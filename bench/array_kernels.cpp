// The kernels that arrays.py times.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "../examples/black_scholes.cpp"
#include "../examples/jacobi.cpp"
#include "../examples/layer_norm.cpp"
#include "../examples/softmax.cpp"
// NOLINTEND(bugprone-suspicious-include)

[[vkk::array_kernel]] void triad(view<const float> a, view<const float> b, view<float> c) {
  c = a + 3 * b;
}

[[vkk::array_kernel]] void total(view<const float> a, view<float> out) { out[0] = vkk::sum(a); }

[[vkk::array_kernel]] void column_sums(view<const float, 2> m, view<float> out) {
  out = vkk::sum(m, axis<0>);
}

[[vkk::array_kernel]] void row_sums(view<const float, 2> m, view<float> out) {
  out = vkk::sum(m, axis<1>);
}

[[vkk::array_kernel]] void transposed(view<const float, 2> m, view<float, 2> out) {
  out = vkk::transpose(m);
}
