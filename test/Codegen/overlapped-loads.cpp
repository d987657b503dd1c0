// A loop whose loads are overlapped runs each round once, whatever its count, step and test.
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py --device-flags=--coarsen=2 %s %t %cxx
// RUN: vkkc %s -o %t.vkk --coarsen=1 --print-after=overlap-loads 2>&1 | FileCheck %s
// RUN: vkkc %s -o %t.vkk --coarsen=2 --print-after=overlap-loads 2>&1 | FileCheck %s --check-prefix=COARSE
#include "../Library/Inputs/results.h"

#include <climits>

using Exact = vkk::view<int, 2>;
using Close = vkk::view<float, 2>;

/// Depends on the order of the rounds, and on each one's counter.
struct Trace {
  const int* in;
  unsigned hash = 0;

  void add(unsigned counter) { hash = hash * 31 + unsigned(in[counter & 63]) + counter; }
};

// CHECK-LABEL: define {{.*}}rising
// CHECK: rounds:
// CHECK-COUNT-16: load i32
// CHECK: br label %rounds
// The plain form keeps the new loop only where it is the one form that runs.
// COARSE-LABEL: define {{.*}}rising
// COARSE: {{^rounds[0-9]*}}:
// COARSE: [[ALONE:%[0-9]+]] = icmp eq i32 %{{[0-9]+}}, 1
// COARSE-NEXT: and i1 %{{[0-9]+}}, [[ALONE]]
[[vkk::kernel]] void rising(Inputs inputs, Exact exact, Close close) {
  const int* in = inputs[vkk::global_id()].data();
  int rounds = vkk::global_id(), largest = INT_MIN, last = 0;
  unsigned hash = 0;
  for (int i = 0; i < rounds; ++i) {
    last = in[i];
    largest = last > largest ? last : largest;
    hash = hash * 31 + unsigned(last);
  }
  Results(exact, close)(hash, largest, last);
}

// CHECK-LABEL: define {{.*}}other_tests
// CHECK-COUNT-4: {{^rounds[0-9]*}}:
[[vkk::kernel]] void other_tests(Inputs inputs, Exact exact, Close close) {
  int id = vkk::global_id();
  Trace trace{inputs[id].data()};
  for (int i = id; i >= 0; --i)
    trace.add(i);
  for (int i = -5; i <= 3 * id; i += 3)
    trace.add(i);
  for (int i = 2 * id; i > -id; i -= 2)
    trace.add(i);
  // It runs once though its counter starts beyond the bound.
  int i = 40;
  do
    trace.add(i);
  while ((i += 2) < 2 * id);
  Results(exact, close)(trace.hash, i);
}

// CHECK-LABEL: define {{.*}}unknown_steps
// CHECK-COUNT-3: {{^rounds[0-9]*}}:
[[vkk::kernel]] void unknown_steps(Inputs inputs, Exact exact, Close close) {
  int id = vkk::global_id(), step = 1 + id % 7;
  Trace trace{inputs[id].data()};
  for (int i = -id; i < id; i += step)
    trace.add(i);
  for (int i = 0; i < id; i += step)
    if (i % 3 != 0)
      trace.add(i);
  // This step is negative.
  for (int i = step * id; i != 0; i += trace.in[0] / 2000 - step)
    trace.add(i);
  Results(exact, close)(trace.hash);
}

// CHECK-LABEL: define {{.*}}near_overflow
// CHECK-COUNT-3: {{^rounds[0-9]*}}:
[[vkk::kernel]] void near_overflow(Inputs inputs, Exact exact, Close close) {
  unsigned id = vkk::global_id();
  Trace trace{inputs[id].data()};
  for (unsigned i = -20U; i != id; ++i)
    trace.add(i);
  // Three steps wrap round to a small number.
  for (unsigned i = id; i < 0x60000000U + trace.in[1]; i += 0x55555956U + trace.in[0])
    trace.add(i);
  int step = 0x7000000 + trace.in[0];
  for (int i = INT_MIN + int(id); i < INT_MAX - step; i += step)
    trace.add(i);
  Results(exact, close)(trace.hash);
}

// Each round reads what the one before has written.
// CHECK-LABEL: define {{.*}}chain
// CHECK: rounds:
[[vkk::kernel]] void chain(Inputs inputs, Exact exact, [[maybe_unused]] Close close) {
  int id = vkk::global_id();
  int* out = exact[id].data();
  const int* earlier = out + inputs[id][0] / 2000;
  for (int i = 0; i < id; ++i)
    out[i + 1] = earlier[i] / 2 + inputs[id][i];
}

// CHECK-LABEL: define {{.*}}shares_out_tile
// CHECK-NOT: {{^rounds[0-9]*}}:
[[vkk::kernel]] void shares_out_tile(Inputs inputs, Exact exact, Close close) {
  int id = vkk::global_id(), found = 0;
  // Only the first round adds anything, so the workgroup's size does not change the answer.
  for (int i = id; i < 256; i += vkk::local_size())
    found += inputs[id][i & 63] * (i == id);
  Results(exact, close)(found);
}

// CHECK-LABEL: define {{.*}}left_alone
// CHECK-NOT: {{^rounds[0-9]*}}:
[[vkk::kernel]] void left_alone(Inputs inputs, Exact exact, Close close) {
  int id = vkk::global_id();
  Trace trace{inputs[id].data()};
#ifdef __clang__
#pragma nounroll
#endif
  for (int i = 0; i < id; ++i)
    trace.add(i);
  for (int i = 0; i < id && trace.in[i] < 900; ++i)
    trace.add(i);
  Results(exact, close)(trace.hash);
}
