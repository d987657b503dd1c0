// NVIDIA's driver quiets a signaling NaN in a module's constant table, but not in a buffer.
// RUN: %{needs-workaround}
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

#include <bit>
#include <cstdint>
#include <cstring>

constexpr std::uint32_t signaling = 0x7f91c06d;

template <class Real, auto Bits> static void look_up(Inputs inputs, int* out) {
  static constexpr Real table[] = {1, std::bit_cast<Real>(Bits), 2, 3};
  int number = inputs(vkk::global_id(), 0);
  Real chosen = number < 0 ? static_cast<Real>(number) : table[number % 4];
  std::memcpy(out, &chosen, sizeof chosen);
}

[[vkk::kernel]] void in_table(Inputs inputs, vkk::view<int, 2> exact,
                              [[maybe_unused]] vkk::view<float, 2> close) {
  int* out = exact[vkk::global_id()].data();
  look_up<float, signaling>(inputs, out);
  look_up<double, std::uint64_t{0x7ff1'2345'6789'abcd}>(inputs, out + 2);
}
