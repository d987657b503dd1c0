// A later library knows a longer struct than its callers do.
// RUN: %cxx -std=c++20 -I%root/include -I%root/lib/Runtime %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
#include "C/GrowingStructs.h"

#include <cstdio>

struct LongerLaunch {
  vkk_launch base;
  std::int64_t later;
};

int main() {
  constexpr vkk::runtime::c::GrowingStruct<vkk_launch, LongerLaunch> launch{"vkk_launch"};

  // The padding after `timed` is not zero, nor is what follows each struct.
  vkk_launch released[3];
  std::memset(released, 0xff, sizeof released);
  released[1].after_count = 5;
  released[1].timed = true;
  LongerLaunch known = launch.read(released, sizeof *released, 1);
  std::printf("shorter input: %zu %ld\n", known.base.after_count, known.later);
  // CHECK: shorter input: 5 0

  LongerLaunch longer{{.after_count = 6}, 7};
  known = launch.read(&longer.base, sizeof longer);
  std::printf("longer input: %zu %ld\n", known.base.after_count, known.later);
  // CHECK-NEXT: longer input: 6 7

  launch.write(longer, released, sizeof *released);
  std::printf("shorter result: %zu %x\n", released[0].after_count, released[1].global.dimensions);
  // CHECK-NEXT: shorter result: 6 ffffffff
}
