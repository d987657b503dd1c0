// NVIDIA's driver can crash on a private array that data indexes, if it knows the elements to be
// equal.
// RUN: %{needs-workaround}
// RUN: %python %S/../Language/Inputs/same_as_host.py --flags=-O0 %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "../Library/Inputs/results.h"

template <class Element> static void count_hits(const int* in, Results results) {
  Element hits[4] = {7, 7, 7, 7};
  if (in[0] > 0)
    hits[in[1] & 3] = static_cast<Element>(in[2]);
  results(hits[in[3] & 3], hits[0]);
}

[[vkk::kernel]] void integers(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  count_hits<int>(inputs[vkk::global_id()].data(), {exact, close});
}

[[vkk::kernel]] void floats(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  count_hits<float>(inputs[vkk::global_id()].data(), {exact, close});
}
