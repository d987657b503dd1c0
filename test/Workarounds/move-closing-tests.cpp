// NVIDIA's driver peels a loop that ends in a conditional break, and then does not unroll the
// loops around it. So the continue block holds the test.
// RUN: %{needs-workaround}
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

[[vkk::kernel]] void digits(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  int rest = inputs(vkk::global_id(), 0);
  int total = 0;
  do {
    total += rest % 10;
    rest /= 10;
  } while (rest != 0);
  Results(exact, close)(total);
}
