// Loops with many ways out, and long rows of early exits, neither nest nor grow quadratically.
// SLOW: drivers take long to compile this loop.
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=--check=bounds %s %t %cxx
// RUN: vkkc %s --check=bounds --emit=spirv-asm | %python %S/Inputs/stays_flat.py
#include "../Library/Inputs/results.h"

#define FOUR(step, n) step(4 * (n)) step(4 * (n) + 1) step(4 * (n) + 2) step(4 * (n) + 3)
#define SIXTEEN(step, n)                                                                           \
  FOUR(step, 4 * (n)) FOUR(step, 4 * (n) + 1) FOUR(step, 4 * (n) + 2) FOUR(step, 4 * (n) + 3)
#define SIXTY_FOUR(step) SIXTEEN(step, 0) SIXTEEN(step, 1) SIXTEEN(step, 2) SIXTEEN(step, 3)

#define STEP(n, leave)                                                                             \
  x = x * 33 + in[(x + (n)) % 64];                                                                 \
  if (x % 251 == (n) || in[x % 64] % 512 == (n)) {                                                 \
    *stop = *stop * 65 + (n) + x;                                                                  \
    leave;                                                                                         \
  }
#define RETURN(n) STEP(n, return)
#define BREAK(n) STEP(n, break)
#define CONTINUE(n) STEP(n, continue)

static void walk(const int* in, unsigned* stop, unsigned& x) {
  for (int round = 0; round < 1 + (in[1] & 3); ++round) {
    SIXTY_FOUR(RETURN)
  }
}

[[vkk::kernel]] void returns(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  int i = vkk::global_id();
  unsigned x = i;
  walk(inputs[i].data(), reinterpret_cast<unsigned*>(&exact(i, 1)), x);
  Results(exact, close)(x);
}

[[vkk::kernel]] void nested(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  int i = vkk::global_id();
  const int* in = inputs[i].data();
  auto* stop = reinterpret_cast<unsigned*>(&exact(i, 1));
  unsigned x = i;
  for (int round = 0; round < 2 + (in[1] & 3); ++round) {
    for (int inner = 0; inner < (in[2] & 3); ++inner) {
      SIXTEEN(BREAK, 0)
    }
    SIXTY_FOUR(CONTINUE)
  }
  Results(exact, close)(x);
}
