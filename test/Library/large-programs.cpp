// What is done to keep a large program's module small leaves its results as they are on the host.
// RUN: export GALLIVM_PERF=nopt
// RUN: %python %S/../Language/Inputs/same_as_host.py --device-flags=--inline-limit=0 %s %t %cxx
//
// The two functions with 2,000 bytes each never run together, so they share their places.
// RUN: vkkc %s --inline-limit=0 --emit=llvm | FileCheck %s
// CHECK: alloca [{{[5-9][0-9][0-9]}} x i32]
#include "Inputs/results.h"

#include <cstring>
#include <utility>

namespace {

constexpr int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};

/// Its pointers lead into a buffer, a table or a variable.
struct State {
  const int *source, *own;
  unsigned (*step)(State&, unsigned);
  unsigned char bytes[16];
};

[[gnu::noinline]] unsigned read_word(State& state, unsigned x) {
  unsigned word = 0;
  std::memcpy(&word, state.bytes + x % 13, 4);
  return word + state.source[x & 7];
}

[[gnu::noinline]] unsigned write_word(State& state, unsigned x) {
  std::memcpy(state.bytes + x % 13, &x, 4);
  state.step = x & 16 ? read_word : write_word;
  return x * 3 + state.own[x & 1];
}

template <unsigned Factor> [[gnu::noinline]] unsigned with_scratch(State& state, unsigned x) {
  unsigned scratch[500];
  for (unsigned i = 0; i < 500; ++i)
    scratch[i] = i * Factor + x;
  // The callee's variables must lie apart from these.
  unsigned next = state.step(state, scratch[x % 500]);
  return scratch[next % 500] ^ next;
}

template <int Which> unsigned one_round(State& state, unsigned x) {
  if (x >> Which % 8 & 1)
    x = with_scratch<3 + Which % 2>(state, x);
  else
    x += Which % 3 == 0 ? write_word(state, x) : state.step(state, x >> 3);
  return x;
}

} // namespace

[[vkk::kernel]] void many_calls(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  int own[8] = {in[1], in[2], 3, 4, 5, 6, 7, in[3]};
  State state{in[4] > 300 ? in : in[4] > -300 ? primes : own, own, read_word, {}};
  unsigned x = in[0];
  [&]<int... Which>(std::integer_sequence<int, Which...>) {
    (put(x = one_round<Which>(state, x)), ...);
  }(std::make_integer_sequence<int, 16>());
  for (unsigned char each : state.bytes)
    put(each);
}
