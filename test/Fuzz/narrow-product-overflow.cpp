// A check for overflow in a 16-bit product, which NVIDIA's driver has failed to compile.
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

#include <cstdint>

template <class Narrow> static void multiply(const int* in, Results& results) {
  Narrow product = 0;
  bool overflows =
      __builtin_mul_overflow(static_cast<Narrow>(in[0]), static_cast<Narrow>(in[1] / 8), &product);
  results(product, overflows);
}

[[vkk::kernel]] void checked(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  Results results(exact, close);
  multiply<std::int16_t>(inputs[vkk::global_id()].data(), results);
  multiply<std::uint16_t>(inputs[vkk::global_id()].data(), results);
}
