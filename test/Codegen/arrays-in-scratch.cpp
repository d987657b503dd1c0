// Local arrays that pass a driver's limit lie in a buffer, and a launch is split to fit that.
// DEFINE: %{check} = %python %S/Inputs/arrays_in_scratch.py %t
// RUN: vkkc %s -o %t && env VKK_MIN_LIMITS=1 %{check}
// RUN: %python %S/../Manifest/Inputs/check_schema.py %root/docs/manifest.schema.json %t
// RUN: vkkc %s -o %t --addressing=physical && env VKK_MIN_LIMITS=1 %{check}
#include <vkk/kernel.h>

using vkk::global_id;

/// Arrays of bytes, of vectors and of doubles. Each invocation uses other places of them.
[[vkk::kernel]] void mixed(int steps, vkk::view<int, 3> out) {
  unsigned char bytes[9001];
  vkk::vec<int, 4> quads[600];
  double reals[1200];
  int own = (global_id(2) * out.extent(1) + global_id(1)) * out.extent(2) + global_id(0);
  for (int step = 0; step < steps; ++step) {
    bytes[(own + step * 1237) % 9001] = own + step;
    quads[(own + step * 77) % 600] = {own, step, own - step, 7};
    reals[(own + step * 131) % 1200] = own * 0.5 + step;
  }
  int total = 0;
  for (int step = 0; step < steps; ++step)
    total += bytes[(own + step * 1237) % 9001] + quads[(own + step * 77) % 600][step % 4] +
             int(2 * reals[(own + step * 131) % 1200]);
  out(global_id(2), global_id(1), global_id(0)) = total;
}
