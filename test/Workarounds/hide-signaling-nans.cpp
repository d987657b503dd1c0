// NVIDIA's driver quiets a float constant that is a signaling NaN, and so changes its bits.
// RUN: %{needs-workaround}
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

#include <bit>
#include <cstdint>
#include <cstring>

constexpr std::uint32_t signaling = 0x7f91c06d;

template <class Real, class Bits> static void choose(Inputs inputs, int* out, Bits bits) {
  int number = inputs(vkk::global_id(), 0);
  Real chosen = number < 0 ? static_cast<Real>(number) : std::bit_cast<Real>(bits);
  std::memcpy(out, &chosen, sizeof chosen);
}

[[vkk::kernel]] void chosen(Inputs inputs, vkk::view<int, 2> exact,
                            [[maybe_unused]] vkk::view<float, 2> close) {
  int* out = exact[vkk::global_id()].data();
  choose<float>(inputs, out, signaling);
  choose<double>(inputs, out + 2, std::uint64_t{0x7ff1'2345'6789'abcd});
  choose<_Float16>(inputs, out + 4, std::uint16_t{0x7c35});
}
