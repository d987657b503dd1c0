// `min` and `max` are objects, which can be passed on.
// RUN: vkkc %s -DONE_NAMESPACE -o %t
// RUN: vkkc-run %t passed --global 1 'x=[1,-2,7]' y=zeros:1 --print y | FileCheck %s
// CHECK: y = [7]
//
// With vkk's namespace and std both open, they and `clamp` take what either's do.
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t both --global 1 'x=[1,-2,7]' y=zeros:10 --print y \
// RUN:   | FileCheck %s --check-prefix=BOTH
// BOTH: y = [1, -2, 7, 2, 7, 4, 3, 5, 7, 1]
#include <algorithm>
#include <functional>
#include <numeric>
#include <vkk/kernel.h>

using namespace vkk;

#ifdef ONE_NAMESPACE
[[vkk::kernel]] void passed(const int* x, int* y) { y[0] = std::accumulate(x, x + 3, 0, vkk::max); }
#else
using namespace std;

[[vkk::kernel]] void both(view<const int> x, view<int> y) {
  y[0] = max(x[0], x[1]);
  y[1] = int(min(x[1], 3U));
  y[2] = max({x[0], x[2], x[1]});
  y[3] = int(2 * max<int>(x[0], 1.5 * x[0]));
  y[4] = min(x[0], x[2], greater<>());
  vec<int, 2> pair{x[1], x[2]}, low{4, 3}, high{6, 5};
  y[5] = max(pair, low)[0];
  y[6] = min(pair, low)[1];
  y[7] = clamp(pair, low, high)[1];
  y[8] = max(x);
  y[9] = vkk::min(x[0], 4L) == 1;
}
#endif
