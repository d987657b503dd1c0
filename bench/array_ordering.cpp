// The kernels that array_ordering.py times.
#include <vkk/arrays.h>

using vkk::axis, vkk::view;

[[vkk::array_kernel]] void running_sum(view<const float> x, view<float> y) { y = vkk::cumsum(x); }

[[vkk::array_kernel]] void running_row_sums(view<const float, 2> x, view<float, 2> y) {
  y = vkk::cumsum(x);
}

[[vkk::array_kernel]] void running_column_sums(view<const float, 2> x, view<float, 2> y) {
  y = vkk::cumsum(x, axis<0>);
}

[[vkk::array_kernel]] void sorted(view<const float> x, view<float> y) { y = vkk::sort(x); }

[[vkk::array_kernel]] void sorted_order(view<const float> x, view<int> y) { y = vkk::argsort(x); }

[[vkk::array_kernel]] void sorted_rows(view<const float, 2> x, view<float, 2> y) {
  y = vkk::sort(x);
}

[[vkk::array_kernel]] void largest_in_rows(view<const float, 2> x, view<float, 2> y) {
  y = vkk::top_k(x, y.extent(1)).values;
}

[[vkk::array_kernel]] void histogram(view<const int> indices, view<int> y) {
  y = vkk::bincount(indices, y.size());
}

[[vkk::array_kernel]] void weighted_histogram(view<const int> indices, view<const float> x,
                                              view<float> y) {
  y = vkk::bincount(indices, y.size(), x);
}

[[vkk::array_kernel]] void positives(view<const float> x, view<float> y) {
  vkk::compress(x > 0, x, y);
}
