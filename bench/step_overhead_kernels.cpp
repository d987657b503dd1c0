// Array kernels of many small steps, for vkkc-step-overhead.
#include <vkk/arrays.h>
using namespace vkk;

/// Three steps, each of which needs all of the one before.
static void layer(view<const float, 2> weights, view<const float> bias, view<float> history,
                  view<float> x, view<float> y) {
  y = sum(weights * x, axis<1>) + bias;
  history = y(slice(none, none, -1));
  x = history(slice(none, none, -1)) * 0.5f;
}

[[vkk::array_kernel]] void layers(view<const float, 3> weights, view<const float, 2> biases,
                                  view<float, 3> history, view<float> x, view<float> y,
                                  int position, int count) {
  for (int i = 0; i < count; ++i)
    layer(weights(i % weights.extent(0)), biases(i % biases.extent(0)),
          history(i % history.extent(0), position), x, y);
}

[[vkk::array_kernel]] void count_down(view<float> x, view<float> y) {
  while (max(x) > 0) {
    y = x(slice(none, none, -1)) - 1;
    x = y(slice(none, none, -1));
  }
}
