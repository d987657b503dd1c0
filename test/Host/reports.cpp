// Host mode reports what would hang or be refused on a device, and is usable afterwards.
// RUN: %cxx -std=c++20 -Wall -Wextra -Werror -I %root/include %s -o %t
// RUN: %t | FileCheck %s
#include <array>
#include <vector>
#include <vkk/kernel.h>

using vkk::host::launch;

template <class Action> static void attempt(Action action) {
  try {
    action();
    puts("no report");
  } catch (const vkk::host::fault& fault) {
    printf("fault in %d: %s\n", fault.global_id(), fault.what());
  } catch (const std::logic_error& error) {
    printf("error: %s\n", error.what());
  }
}

// CHECK: fault in 8: {{.*}}reports.cpp:[[#@LINE+4]]: only part of the workgroup reaches this barrier: local id 5, 0, 0 has returned
[[vkk::kernel]] void early_return(int limit) {
  if (vkk::global_id() >= limit)
    return;
  vkk::barrier();
}

// CHECK-NEXT: reports.cpp:[[#@LINE+3]]: only part {{.*}} local id 1, 0, 0 waits at {{.*}}reports.cpp:[[#@LINE+5]]
[[vkk::kernel]] void two_barriers() {
  if (vkk::local_id() % 2 == 0)
    vkk::barrier();
  else
    vkk::barrier();
}

// CHECK-NEXT: reports.cpp:[[#@LINE+3]]: only part of the workgroup
[[vkk::kernel]] void partial_sum() {
  if (vkk::local_id() < 4)
    vkk::workgroup::sum(1);
}

// A lane that skips the second sum runs on to the first one of the next round.
// CHECK-NEXT: reports.cpp:[[#@LINE+3]]: host mode cannot tell which lanes meet
[[vkk::kernel]] void rounds(bool rejoin, int* totals) {
  for (int round = 0; round < 2; ++round) {
    totals[vkk::local_id()] += vkk::subgroup::sum(1);
    if (vkk::local_id() < 2 && round == 0)
      totals[vkk::local_id()] += vkk::subgroup::sum(10);
    if (rejoin)
      vkk::subgroup::barrier();
  }
}

[[vkk::kernel]] void library_check() { std::array<int, 3>().at(vkk::global_id()) = 1; }

/// The first invocation can only finish once the last has run.
[[vkk::kernel]] void spin(int* flag) {
  if (vkk::local_id() == 0)
    vkk::atomic_ref(*flag).wait(0);
  if (vkk::local_id() == 7)
    vkk::atomic_ref(*flag).store(1);
}

int main() {
  std::vector<int> totals(8);
  attempt([] { launch(early_return, {.global = 16, .local = 8}, 13); });
  attempt([] { launch(two_barriers, {.global = 8, .local = 8}); });
  attempt([] { launch(partial_sum, {.global = 8, .local = 8}); });
  attempt([&] { launch(rounds, {.global = 8, .local = 8}, false, totals); });

  // CHECK-NEXT: 36 16
  totals.assign(8, 0);
  launch(rounds, {.global = 8, .local = 8}, true, totals);
  printf("%d %d\n", totals[1], totals[2]);

  // CHECK-NEXT: fault in 3: array::at
  attempt([] { launch(library_check, 10); });
  // CHECK-NEXT: needs a workgroup size
  attempt([] { launch(early_return, {4, 3}, 99); });
  // CHECK-NEXT: must be a multiple of the workgroup size
  attempt([] { launch(early_return, {.global = 12, .local = 8}, 99); });
  // CHECK-NEXT: error: a size in a launch is negative, or too large
  attempt([] { launch(library_check, 1LL << 32); });
  // CHECK-NEXT: error: the subgroup size must be a power of two
  attempt([] { launch(library_check, {.global = 1, .subgroup_size = 3}); });
  // CHECK-NEXT: error: a kernel was called directly
  attempt(library_check);

  // CHECK-COUNT-3: no report
  attempt([] { launch(early_return, {.global = 16, .local = 8}, 8); });
  attempt([] { launch(two_barriers, {.global = 0, .local = 8}); });
  attempt([] { launch(spin, {.global = 8, .local = 8}, std::vector{0}); });
}
