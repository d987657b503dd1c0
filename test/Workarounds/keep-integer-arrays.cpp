// An integer whose bits are a signaling NaN keeps them in a union, which NVIDIA's driver would
// not ensure for an array of floats.
// RUN: %{needs-workaround}
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

#include <cstdint>

constexpr std::uint32_t signaling = 0x7f91c06d;

[[vkk::kernel]] void in_array(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  union {
    std::uint32_t words[4];
    float reals[4];
  } both;
  for (int k = 0; k < 4; ++k)
    both.reals[k] = static_cast<float>(in[k]);
  both.words[in[4] & 3] = signaling;
  Results(exact, close)(both.words[in[5] & 3]);
}
