// However deep a kernel's branches nest, its module does not: lavapipe ignores the deepest.
// RUN: %{needs-workaround}
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-Werror %s %t %cxx
#include "../Library/Inputs/results.h"

#define FOUR(step, n) step(4 * (n)) step(4 * (n) + 1) step(4 * (n) + 2) step(4 * (n) + 3)
#define SIXTEEN(step, n)                                                                           \
  FOUR(step, 4 * (n)) FOUR(step, 4 * (n) + 1) FOUR(step, 4 * (n) + 2) FOUR(step, 4 * (n) + 3)
#define FORTY_EIGHT(step, n)                                                                       \
  SIXTEEN(step, 3 * (n)) SIXTEEN(step, 3 * (n) + 1) SIXTEEN(step, 3 * (n) + 2)
#define NINETY_SIX(step) FORTY_EIGHT(step, 0) FORTY_EIGHT(step, 1)

#define ARM(n)                                                                                     \
  if (key == (n) || in[(n) % 64] == key) {                                                         \
    out[1 + (n)] = in[key % 64];                                                                   \
    x = (n);                                                                                       \
  } else

[[vkk::kernel]] void chain(Inputs inputs, vkk::view<int, 2> exact,
                           [[maybe_unused]] vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  int* out = exact[vkk::global_id()].data();
  int key = 40 + vkk::global_id();
  int x = 0;
  NINETY_SIX(ARM) { x = -1; }
  out[0] = x;
}

#define CASE(n)                                                                                    \
  case (n): out[1 + (n)] = x += in[(n) % 64]; [[fallthrough]];

[[vkk::kernel]] void falls_through(Inputs inputs, vkk::view<int, 2> exact,
                                   [[maybe_unused]] vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  int* out = exact[vkk::global_id()].data();
  int x = 0;
  switch (in[0] & 127) {
    NINETY_SIX(CASE)
  default: out[0] = x;
  }
}

// Each level keeps a value for the way back.
template <int Level> static int descend(const int* in, int* out, int depth, auto at_bottom) {
  if constexpr (Level < 96) {
    if (depth > Level) {
      int kept = in[Level % 64];
      out[1 + Level] = descend<Level + 1>(in, out, depth, at_bottom) % 1000;
      return kept + out[1 + Level];
    }
    return Level;
  } else {
    return at_bottom();
  }
}

[[vkk::kernel]] void in_a_loop(Inputs inputs, vkk::view<int, 2> exact,
                               [[maybe_unused]] vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  int* out = exact[vkk::global_id()].data();
  for (int round = 0; round <= (in[0] & 3); ++round)
    out[0] += descend<0>(in, out, in[round + 1] & 127, [&] { return round; });
}

[[vkk::kernel, vkk::workgroup_size(16)]] void
around_a_barrier(Inputs inputs, vkk::view<int, 2> exact,
                 [[maybe_unused]] vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  int* out = exact[vkk::global_id()].data();
  auto firsts = vkk::shared<int, 16>();
  out[0] = descend<0>(in, out, 80 + 6 * (vkk::global_id() / 16), [&] {
    firsts[vkk::local_id()] = in[0];
    vkk::barrier();
    return firsts[15 - vkk::local_id()];
  });
}
