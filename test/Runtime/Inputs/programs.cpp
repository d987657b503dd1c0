// The array kernels of test/Unit/Programs.cpp.
#include <vkk/arrays.h>

#include <cassert>
using namespace vkk;

/// Reverses x and appends a digit to each element, in base 3. It takes scratch memory and two
/// steps.
static void turn(view<unsigned, 1, strided> x, unsigned digit) {
  auto reversed = eval(x(slice(none, none, -1)));
  x = 3 * reversed + digit;
}

[[vkk::array_kernel]] void turns(view<unsigned, 1, strided> x, unsigned first, int count) {
  for (int i = 0; i < count; ++i)
    turn(x, first + i);
}

[[vkk::array_kernel]] void halvings(view<int> x, int count) {
  for (int i = 0; i < count; ++i) {
    assert(x[0] % 2 == 0);
    x /= 2;
  }
}

[[vkk::array_kernel]] void count_down(view<int> x) {
  while (max(x) != 0) {
    assert(x[0] > -1000);
    x -= 1;
  }
}

[[vkk::array_kernel]] void count_down_at_most(view<int> x, int bound) {
  for (int i = 0; i < bound && max(x) > 0; ++i)
    x -= 1;
}
