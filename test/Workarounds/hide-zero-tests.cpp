// lavapipe can take a subnormal for zero, though only integer operations test its bits.
// RUN: %{needs-workaround}
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

#include <bit>
#include <cmath>

[[vkk::kernel]] void subnormal(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  int number = inputs(vkk::global_id(), 0);
  float x = std::bit_cast<float>(number * number + 1);
  Results(exact, close)(std::log(x), std::sqrt(x) * 1e20f, std::log2(x));
}

[[vkk::kernel]] void power(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  int number = inputs(vkk::global_id(), 0);
  float x = std::bit_cast<float>(number * number + 1);
  Results(exact, close)(std::pow(x, -0.25f) * 1e-10f);
}
