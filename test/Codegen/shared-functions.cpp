// A large function with many calls is in the module once, and gives what its copies would.
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py --device-flags=--check=bounds %s %t %cxx
// ALSO-ON-OPENCL:
// RUN: vkkc %s --emit=llvm | grep -c 'mul.* 1664525' | FileCheck %s --check-prefix=ONCE
// ONCE: {{^}}1{{$}}
// RUN: vkkc %s --emit=llvm --inline-limit=1000000 | FileCheck %s --check-prefix=INLINED
// INLINED-NOT: %stack
#include "../Library/Inputs/results.h"

#include <utility>

namespace {

struct State {
  unsigned words[5];
};

[[gnu::noinline]] unsigned stir(State& state, const State& key, unsigned rounds) {
  for (unsigned i = 0; i < rounds; ++i) {
    unsigned& word = state.words[(state.words[0] + i) % 5];
    word = (word ^ key.words[i % 5]) * 1664525 + (word >> 7);
    word = word % 3 == 0 ? word << 3 ^ key.words[word % 5] : word + state.words[i % 5] / 9;
  }
  return state.words[rounds % 5];
}

constexpr State fixed = {{1, 2, 3, 4, 5}};

} // namespace

[[vkk::kernel]] void many_calls(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  State a{{unsigned(in[0]), unsigned(in[1])}}, b = fixed;
  unsigned sum = 0;
  [&]<int... Step>(std::integer_sequence<int, Step...> /*steps*/) {
    ((sum = sum * 3 + (in[Step % 64] > 0 ? stir(a, b, Step % 7) : stir(b, fixed, sum % 4))), ...);
  }(std::make_integer_sequence<int, 80>());
  put(sum, a.words[2], b.words[3]);
}
