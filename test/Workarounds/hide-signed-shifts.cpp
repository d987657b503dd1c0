// Drivers choose special instructions for constant operands. NVIDIA's takes the shift of a signed
// word by 31 for a product with -2^31, where a sum or a negation follows.
// Physical addressing makes these kernels use the device's 64-bit integers.
// RUN: %{needs-workaround} --addressing=physical
// RUN: %python %S/../Language/Inputs/same_as_host.py --device-flags=--addressing=physical %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

#include <cstdint>
#include <utility>

using std::int16_t;
using std::int32_t;
using std::int64_t;
using std::uint64_t;

/// Calls `operation` with a number and each amount below 34, adds a word, and keeps all 64 bits.
static void sweep(Inputs inputs, Results results, auto operation) {
  const int* in = inputs[vkk::global_id()].data();
  auto keep = [&](uint64_t result) { results(result, result >> 32); };
  [&]<int... By>(std::integer_sequence<int, By...>) {
    (keep(operation(in[By] * 1000003, By) + static_cast<unsigned>(in[By + 1])), ...);
  }(std::make_integer_sequence<int, 34>());
}

#define SWEEP(result) sweep(inputs, {exact, close}, [](int32_t x, int by) { return result; })

[[vkk::kernel]] void word(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  SWEEP(int64_t{x} << by);
}

[[vkk::kernel]] void half_word(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  SWEEP(static_cast<int16_t>(x) << by % 32);
}

[[vkk::kernel]] void two_steps(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  SWEEP(int64_t{static_cast<int16_t>(x)} << by / 2 << (by + 1) / 2);
}

[[vkk::kernel]] void product(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  SWEEP(static_cast<uint64_t>(x) * (uint64_t{1} << by));
}

[[vkk::kernel]] void negated(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  SWEEP(-(static_cast<uint64_t>(x) << by));
}

[[vkk::kernel]] void negative_factor(Inputs inputs, vkk::view<int, 2> exact,
                                     vkk::view<float, 2> close) {
  SWEEP(static_cast<uint64_t>(x) * -(uint64_t{1} << by));
}
