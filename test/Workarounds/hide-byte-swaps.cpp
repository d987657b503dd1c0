// NVIDIA's driver recognizes a 16-bit byte swap however it is written, and can then lose the value.
// RUN: %{needs-workaround}
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

using std::uint16_t;

static void swap_some(const int* in, Results results, auto swap) {
  uint16_t halves[8];
  for (unsigned k = 0; k < 8; ++k)
    halves[k] = in[0] * (2 * k + 1) + k;
  unsigned words[4];
  std::memcpy(words, in, sizeof words);
  unsigned at = in[7];
  for (unsigned k = 0; k++ < static_cast<unsigned>(in[1]) % 4;) {
    words[at % 4] = static_cast<uint16_t>(swap(halves[3 + k % 4]));
    at = words[1] < 1000 ? 1 : 0;
  }
  results(words[0], words[1], words[2], words[3]);
}

[[vkk::kernel]] void plain(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  swap_some(inputs[vkk::global_id()].data(), {exact, close},
            [](uint16_t x) { return x << 8 | x >> 8; });
}

[[vkk::kernel]] void masked(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  swap_some(inputs[vkk::global_id()].data(), {exact, close},
            [](uint16_t x) { return (x & 255) << 8 ^ (x >> 8 & 255); });
}

[[vkk::kernel]] void rotated(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  swap_some(inputs[vkk::global_id()].data(), {exact, close},
            [](uint16_t x) { return std::rotl(x, 8); });
}

[[vkk::kernel]] void in_a_loop(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  swap_some(inputs[vkk::global_id()].data(), {exact, close}, [](uint16_t x) {
    unsigned swapped = 0;
    for (int k = 0; k < 2; ++k)
      swapped |= (x >> 8 * k & 255) << (8 - 8 * k);
    return swapped;
  });
}

[[vkk::kernel]] void in_memory(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  swap_some(inputs[vkk::global_id()].data(), {exact, close}, [](uint16_t x) {
    auto bytes = std::bit_cast<std::array<std::uint8_t, 2>>(x);
    auto swapped = bytes;
    for (int k = 0; k < 2; ++k)
      swapped[k] = bytes[1 - k];
    return std::bit_cast<uint16_t>(swapped);
  });
}
