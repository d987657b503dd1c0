// Sanitizers stay silent on a right kernel, and on a fault, and catch a wrong one.
// RUN: %cxx -std=c++20 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
// RUN:   -I %root/include %s -o %t
// RUN: %t 0 2>&1 | FileCheck %s --match-full-lines --implicit-check-not={{.}}
// CHECK: total 8128
// CHECK-NEXT: a slice's step is zero (invocation 63, 0, 0)
// CHECK-NEXT: total 8128
// RUN: not %t 1 2>&1 | FileCheck %s --check-prefix=SHARED
// SHARED: AddressSanitizer: heap-buffer-overflow
// RUN: not %t 2 2>&1 | FileCheck %s --check-prefix=LOCAL
// LOCAL: AddressSanitizer: stack-buffer-overflow
// RUN: not %t 3 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// OVERFLOW: sanitizers.cpp:{{.*}} signed integer overflow
#include <vkk/kernel.h>

[[vkk::kernel]] void add_ids(int mistake, int* total) {
  int me = vkk::local_id();
  auto tile = vkk::shared<int, 64>();
  auto own = vkk::local<int, 4>();
  tile[me + (mistake == 1)] = vkk::global_id();
  vkk::barrier();
  own[3 + (mistake == 2)] =
      tile(vkk::slice(vkk::none, vkk::none, mistake == 4 && me == 63 ? 0 : -1))[me];
  vkk::atomic_ref(*total).fetch_add(own[3] * (mistake == 3 ? 1 << 30 : 1));
}

static void run(int mistake) {
  int total = 0;
  try {
    vkk::host::launch(add_ids, {.global = 128, .local = 64}, mistake, &total);
    printf("total %d\n", total);
  } catch (const vkk::host::fault& fault) {
    puts(fault.what());
  }
}

int main(int /*count*/, char** words) {
  run(words[1][0] - '0');
  run(4);
  run(0);
}
