// In host mode an array kernel reads the right side first, as on a device.
// RUN: %cxx -std=c++20 -Wall -Wextra -Werror -I %root/include %s -o %t
// RUN: %t | FileCheck %s
#include <vector>
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::array_kernel]] void shift(view<int> a) { a(slice(1, none)) = a(slice(-1)) + 10; }

[[vkk::array_kernel]] void flip(view<const int, 2> m, view<int, 2> out) {
  out = transpose(m) - min(m, axis<0>);
}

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
}
#endif
