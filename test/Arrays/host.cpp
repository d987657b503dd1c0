// In host mode an array kernel reads the right side first, checks its indices and adds in pairs,
// as on a device.
// RUN: %cxx -std=c++20 -Wall -Wextra -Werror -I %root/include %s -o %t
// RUN: %t | FileCheck %s
#include <vector>
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::array_kernel]] void shift(view<int> a) { a(slice(1, none)) = a(slice(-1)) + 10; }

[[vkk::array_kernel]] void flip(view<const int, 2> m, view<int, 2> out) {
  out = transpose(m) - min(m, axis<0>);
}

[[vkk::array_kernel]] void average(view<const float> x, view<float> y) { y[0] = mean(x); }

[[vkk::array_kernel]] void clear_column(view<int, 2> m, int at) { m(slice(), at) = 0; }

#ifndef __VKKC__
static void show(const std::vector<int>& values) {
  for (int value : values)
    printf(" %d", value);
  printf("\n");
}

int main() {
  std::vector<int> a{1, 2, 3, 4};
  // CHECK: 1 11 12 13
  host::launch(shift, {}, a);
  show(a);

  // CHECK-NEXT: 0 1 10 2
  view<int, 2> m(a.data(), 2, 2);
  host::launch(flip, {}, m, m);
  show(a);

  // CHECK-NEXT: 0 10 11 20
  shift(a);
  show(a);

  // With a range it is a kernel of invocations.
  // CHECK-NEXT: already overwritten
  try {
    host::launch(shift, 1, a);
  } catch (const host::fault& fault) {
    printf("%s\n", fault.what());
  }

  // CHECK-NEXT: index 2 is out of bounds for extent 2
  try {
    host::launch(clear_column, {}, m, 2);
  } catch (const host::fault& fault) {
    printf("%s\n", fault.what());
  }

  // One running total would give 0.100958.
  // CHECK-NEXT: 0.100000
  std::vector<float> tenths(1'000'000, 0.1F), result(1);
  host::launch(average, {}, tenths, result);
  printf("%.6f\n", double(result[0]));
}
#endif
