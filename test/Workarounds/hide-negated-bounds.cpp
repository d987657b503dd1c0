// When NVIDIA's driver unrolls a loop that counts down to `-x`, it takes the bound for `x`.
// RUN: %{needs-workaround}
// RUN: vkkc %s -o %t.vkk --coarsen=1 --skip-pass=overlap-loads --print-after=hide-negated-bounds 2>&1 | FileCheck %s
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py --device-flags=--skip-pass=overlap-loads %s %t %cxx
#include "../Library/Inputs/results.h"

using Exact = vkk::view<int, 2>;
using Close = vkk::view<float, 2>;

/// Depends on every round from `first` down to just above `bound`.
template <class Counter> unsigned countDown(const int* in, Counter first, Counter bound, int step) {
  unsigned hash = 0;
  for (Counter i = first; i > bound; i -= step)
    hash = hash * 31 + unsigned(in[i & 63]) + unsigned(i);
  return hash;
}

// CHECK-LABEL: define {{.*}}negated
// CHECK: [[HIDDEN:%[0-9]+]] = xor i32
// CHECK-NEXT: icmp sgt i32 {{.*}}, [[HIDDEN]]
[[vkk::kernel]] void negated(Inputs inputs, Exact exact, Close close) {
  int id = vkk::global_id();
  Results(exact, close)(countDown(inputs[id].data(), 2 * id, -id, 2));
}

// With a negative radius the driver's loop would run too many rounds.
// CHECK-LABEL: define {{.*}}either_sign
// CHECK: [[HIDDEN:%[0-9]+]] = xor i32
// CHECK-NEXT: icmp sgt i32 {{.*}}, [[HIDDEN]]
[[vkk::kernel]] void either_sign(Inputs inputs, Exact exact, Close close) {
  const int* in = inputs[vkk::global_id()].data();
  int radius = in[0] / 40;
  Results(exact, close)(countDown(in, 30, -radius, 1), countDown<long>(in, 30, -long(radius), 3));
}

// The bound is a negation in the outer loop's first round, once the driver has unrolled that.
// CHECK-LABEL: define {{.*}}negated_in_one_round
// CHECK: [[HIDDEN:%[0-9]+]] = xor i32
// CHECK-NEXT: icmp sgt i32 {{.*}}, [[HIDDEN]]
[[vkk::kernel]] void negated_in_one_round(Inputs inputs, Exact exact, Close close) {
  int id = vkk::global_id();
  unsigned sum = 0;
  for (int centre = 0; centre < inputs.extent(1); ++centre)
    sum += countDown(inputs[id].data(), id, centre - id, 2);
  Results(exact, close)(sum);
}

// CHECK-LABEL: define {{.*}}left_alone
// CHECK-NOT: xor i32
[[vkk::kernel]] void left_alone(Inputs inputs, Exact exact, Close close) {
  int id = vkk::global_id();
  const int* in = inputs[id].data();
  unsigned hash = countDown(in, 70, id, 2);
  for (int i = -70; i < -id; i += 2)
    hash = hash * 31 + unsigned(in[i & 63]);
  Results(exact, close)(hash);
}
