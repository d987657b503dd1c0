// An integer whose bits are a signaling NaN keeps them in a union. NVIDIA's driver quiets such a
// float constant.
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

#include <bit>
#include <cstdint>
#include <cstring>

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
