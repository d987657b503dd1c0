// What cannot be scheduled is an error at its line.
// RUN: not vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::kernel]] void known_shapes(view<float> out) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: the shapes in an expression do not broadcast: extents 3 and 4
  out = local<float, 3>() + local<float, 4>();
}

[[vkk::array_kernel]] void known_extents(float* a, float* b) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: the shapes in an assignment do not broadcast
  view(a, 3) = view(b, 4);
}

[[vkk::array_kernel]] void conditional(view<float> a, bool clear) {
  // CHECK: cpp:[[@LINE+2]]:{{.*}} error: cannot schedule this: {{.*}} run-time condition
  if (clear)
    a = 0;
}

[[vkk::array_kernel]] void open_loop(view<float> a, int count) {
  // CHECK: cpp:[[@LINE+2]]:{{.*}} error: cannot schedule this: {{.*}} constant count
  for (int round = 0; round < count; ++round)
    a = 0;
}

[[vkk::array_kernel]] void shape_from_data(view<int> a) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} error: cannot schedule this: {{.*}} a shape must follow from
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
