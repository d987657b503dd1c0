// An array kernel's launch is refused if the host can tell that an index is out of bounds.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t.O0 -O0
// RUN: %python %S/Inputs/indices.py %t.O0
// RUN: vkkc %s -o %t.O2 -O2
// RUN: %python %S/Inputs/indices.py %t.O2
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::array_kernel]] void column(int at, view<const int> x, view<int, 2> m) { m(slice(), at) = x; }

[[vkk::array_kernel]] void rows(int to, int from, view<const int> x, view<int, 2> m) {
  m[to] = (m + 1)[from] * x[1];
}

// A slice's bounds are clipped instead, however wide they are.
[[vkk::array_kernel]] void clipped(long reach, view<int> x) { x(slice(-reach, reach)) = 9; }

// An index counts only where its branch is taken.
[[vkk::array_kernel]] void guarded(int at, view<int, 2> m) {
  auto row = at < m.extent(0) ? m[at] : m[0];
  row = 7;
}
