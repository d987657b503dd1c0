// In host mode a temporary's memory lasts as long as its slices need it, and a long loop reuses it.
// REQUIRES: clang
// RUN: %cxx -std=c++20 -O1 -fsanitize=address -Wall -Wextra -Werror \
// RUN:   -I %root/include %s -o %t
// RUN: %t | FileCheck %s
#include <utility>
#include <vkk/arrays.h>

using namespace vkk;

view<int> numbers_from(int first, int count) { return eval(arange(first, first + count)); }

auto doubled(const auto& array) { return eval(2 * array); }

[[vkk::array_kernel]] void long_loop(view<int> out, int rounds) {
  // No `temporary` object is left for these, and the loop makes its own by the same helper.
  view<int> first = numbers_from(1, 3), second = numbers_from(10, 3);
  auto reversed = flip(doubled(first)) + 0;
  auto total = zeros<int>(1);
  for (int round = 0; round < rounds; ++round) {
    auto large = empty<int>(1000);
    large[999] = numbers_from(round % 2, 3)[0];
    total += large[999];
  }
  out = concatenate(first, second, reversed, total);
}

#ifndef __VKKC__
#include <sanitizer/allocator_interface.h>

std::size_t peak_bytes = 0;

void measure_loop(view<int> out) {
  long_loop(out, 100000);
  peak_bytes = __sanitizer_get_current_allocated_bytes();
}

void keep_an_early_round(view<int> out) {
  auto best = zeros<int>(10);
  for (int round = 0; round < 50; ++round) {
    auto next = full(round, 10);
    if (round == 7)
      std::swap(best, next);
  }
  out = best;
}

void ordinary(view<int> out) { out = zeros<int>(10); }
void too_large(view<int> out) { out = sum(zeros<int>(100000, 100000)); }
void negative(view<int> out) { out = eval(out) + zeros<int>(-1); }

int main() {
  std::vector<int> out(10);
  auto show = [&](auto&& run) {
    try {
      run();
      for (int element : out)
        printf("%d ", element);
      puts("");
    } catch (const host::fault& fault) {
      puts(fault.what());
    }
  };
  // CHECK: 1 2 3 10 11 12 6 4 2 50000
  show([&] { host::launch(measure_loop, {}, out); });
  // CHECK-NEXT: under a megabyte
  puts(peak_bytes < 1000000 ? "under a megabyte" : "too much memory");
  // CHECK-NEXT: 1 2 3 10 11 12 6 4 2 10
  show([&] { long_loop(out, 20); });
  // CHECK-NEXT: 7 7 7 7 7 7 7 7 7 7
  show([&] { host::launch(keep_an_early_round, {}, out); });
  // CHECK-NEXT: only an array kernel can make a temporary
  show([&] { host::launch(ordinary, 1, out); });
  // CHECK-NEXT: a temporary has too many elements
  show([&] { host::launch(too_large, {}, out); });
  // CHECK-NEXT: an extent is negative
  show([&] { host::launch(negative, {}, out); });
}
#endif
