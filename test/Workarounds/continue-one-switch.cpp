// Mesa lets a `continue` inside two switches leave only the inner one, and runs what follows it.
// RUN: %{needs-workaround} -O0
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
#include "../Library/Inputs/results.h"

[[vkk::kernel]] void skip(Inputs inputs, vkk::view<int, 2> exact,
                          [[maybe_unused]] vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  int* out = exact[vkk::global_id()].data();
  int k = 0;
  while (++k < 12) {
    if (in[k] > 500 || in[k + 12] > 0) {
      if (in[k + 24] > 500 || in[k + 36] > 0) {
        if (in[k + 48] > 0)
          continue;
        out[0] += k;
      }
      out[1] += k;
    }
    out[2] += k;
  }
}
