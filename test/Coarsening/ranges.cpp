// One invocation may do the work of several. No kernel can tell, whatever the range.
// RUN: vkkc %s -o %t.chosen
// RUN: vkkc %s -o %t.forced --coarsen=8 -g
// RUN: vkkc %s -o %t.physical --coarsen=2 --addressing=physical
// RUN: %python %S/Inputs/check.py %t.chosen %t.forced %t.physical
#include <vkk/kernel.h>

using Grid = vkk::view<int, 2>;

[[vkk::kernel]] void ids(Grid out) {
  auto x = vkk::global_id(0), y = vkk::global_id(1);
  out(y, x) += static_cast<int>(x + 3 * y + 5 * vkk::local_id() + 7 * vkk::group_id() +
                                11 * vkk::group_count() + 13 * vkk::local_size());
}

[[vkk::kernel]] void edges(vkk::view<const int, 2> in, Grid out) {
  auto x = vkk::global_id(0), y = vkk::global_id(1);
  if (x == 0 || x + 1 == in.extent(1)) {
    out(y, x) += 1;
    return;
  }
  out(y, x) += in(y, x - 1) - in(y, x + 1);
}

[[vkk::kernel]] void branches_in_loop(vkk::view<const int, 2> in, int trips, Grid out) {
  auto x = vkk::global_id(0), y = vkk::global_id(1);
  int value = in(y, x);
  for (int trip = 0; trip < trips; ++trip) {
    if ((value + trip) % 3 == 0)
      out(y, x) += trip;
    value += in(0, trip);
  }
  if (value % 7 == 0)
    return;
  out(y, x) *= 2;
}
