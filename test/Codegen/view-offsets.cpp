// A kernel has one pipeline for views without offsets and one for any others, and so for its range.
// RUN: vkkc %s -o %t
// RUN: %python %S/Inputs/view_offsets.py %t
#include <vkk/kernel.h>

[[vkk::kernel]] void correlate(vkk::view<const int> signal, vkk::view<const int> weights,
                               vkk::view<int> out) {
  int i = vkk::global_id();
  for (int k = 0; k < weights.size(); ++k)
    out[i] += weights[k] * signal[i + k];
}
