// In one invocation, the loop of a statement has the same accesses and arithmetic as the one that a
// programmer would write, and no more instructions.
// RUN: vkkc %s --coarsen=1 --skip-pass=overlap-loads --emit=llvm \
// RUN:   | %python %S/Inputs/compare_loops.py axpy norms blur
#include <vkk/kernel.h>

using namespace vkk;
using rows = view<const float, 2>;

[[vkk::kernel]] void axpy(float a, rows x, rows y, view<float, 2> out) {
  int i = global_id();
  out[i] = a * x[i] + y[i];
}

[[vkk::kernel]] void axpy_by_hand(float a, rows x, rows y, view<float, 2> out) {
  int i = global_id();
  for (int j = 0; j < out.extent(1); ++j)
    out(i, j) = a * x(i, j) + y(i, j);
}

[[vkk::kernel]] void norms(rows m, view<float> out) {
  int i = global_id();
  out[i] = sum(m[i] * m[i]);
}

[[vkk::kernel]] void norms_by_hand(rows m, view<float> out) {
  int i = global_id();
  float total = 0;
  for (int j = 0; j < m.extent(1); ++j)
    total += m(i, j) * m(i, j);
  out[i] = total;
}

[[vkk::kernel]] void blur(rows m, view<float, 2> out) {
  int i = global_id();
  out(i, slice(1, -1)) = (m(i, slice(-2)) + m(i, slice(2, none))) * 0.5F;
}

[[vkk::kernel]] void blur_by_hand(rows m, view<float, 2> out) {
  int i = global_id();
  for (int j = 1; j < out.extent(1) - 1; ++j)
    out(i, j) = (m(i, j - 1) + m(i, j + 1)) * 0.5F;
}
