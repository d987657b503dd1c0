// What cannot be scheduled is an error at its line.
// RUN: not vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::kernel]] void known_shapes(view<float> out) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: the shapes in an expression do not broadcast: extents 3 and 4
  out = local<float, 3>() + local<float, 4>();
}

[[vkk::array_kernel]] void known_extents(float* a, float* b) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: the shapes in an assignment do not broadcast
  view(a, 3) = view(b, 4);
}

[[vkk::array_kernel]] void endless(view<float> a) {
  // CHECK: cpp:{{.*}} error: this loop never ends
  while (true)
    a += 1;
}

[[vkk::array_kernel]] void outlives_its_round(view<float> a, int count) {
  auto now = eval(a);
  for (int round = 0; round < count; ++round) {
    // CHECK: cpp:[[@LINE+1]]:{{.*}} error: this temporary is still in use when the loop makes it
    auto next = eval(flip(now));
    swap(now, next);
  }
  a = now;
}

[[vkk::kernel]] void temporary_in_one_invocation(view<float> a) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: this needs scratch memory
  a = eval(a + 1);
}

[[vkk::array_kernel]] void shape_from_rounds(view<int> a) {
  int count = 0;
  for (; sum(a) > 0; ++count)
    a /= 2;
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: cannot schedule this: a shape must follow from
  a(slice(count)) = 1;
}

[[vkk::array_kernel]] void shape_from_data(view<int> a) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: cannot schedule this: a shape must follow from
  a(slice(a[0])) = 0;
}

[[vkk::array_kernel]] void with_id(view<int> a) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: cannot schedule this: an array kernel has no ids
  a = global_id();
}

[[vkk::array_kernel]] void with_local(view<int> a) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: cannot schedule this: {{.*}} not a local array
  a = local<int, 4>();
}

[[vkk::array_kernel]] void side_effect(view<int> a, view<int> seen) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: cannot schedule this: a callable {{.*}} cannot write
  a = map([=](int x) { return seen[x] = 1; }, a);
}
