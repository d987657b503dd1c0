// In one invocation and in host mode, an expression may outlive a temporary local array, and a long
// sum keeps growing.
// ALSO-ON-OPENCL:
// RUN: env PYTHONPATH=%S/../Language/Inputs %python %S/Inputs/invocation.py %s %t %cxx
#include <vkk/kernel.h>

using namespace vkk;

static auto weights(float first) {
  auto made = local<float, 3>();
  for (int k = 0; k < 3; ++k)
    made[k] = first + float(k);
  return made;
}

static auto square(float value) { return local<float, 2, 3>(filled(value)); }

[[vkk::kernel]] void temporaries(view<const float> x, view<float, 2> out) {
  auto product = weights(x[0]) * x;
  auto chosen = where(x > 1, -weights(x[1]), abs(weights(-9 * x[0])));
  auto mapped = map([](int a, float b) { return float(a) * b; }, cast<int>(weights(x[2])), x);
  auto reduced = sum(square(x[1]), axis<0>) + max(square(x[2]), axis<0>);
  auto sized = x + local<float, 8>(x.size(), filled(x[2]));
  out[0] = product;
  out[1] = chosen;
  out[2] = mapped;
  out[3] = reduced;
  out[4] = sized;
}

// From 2^24 on, adding 1 to a float changes nothing.
[[vkk::kernel]] void long_sums(view<const float> x, view<const float, 2> m, view<float> out) {
  out[0] = sum(x);
  out[1] = sum(m);
}
