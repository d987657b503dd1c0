// Loops are unrolled where that takes a private array out of memory, and only there.
// RUN: vkkc %s --emit=llvm --coarsen=1 | FileCheck %s
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t square --global 1 'x=[4294967295,4294967295,0,0,0,0,0,0,0,0,0,0,0,0,0,0]' \
// RUN:   --print x | FileCheck %s --check-prefix=SQUARE
// SQUARE: x = [1, 0, 4294967294, 4294967295, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
// RUN: vkkc-run %t tally --global 1 'x=[3,19,35,2,0,0,0,0,0,0,0,0,0,0,0,7]' --print x \
// RUN:   | FileCheck %s --check-prefix=TALLY
// TALLY: x = [11, 0, 1, 3, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]
#include <vkk/kernel.h>

// CHECK-LABEL: define {{.*}}square
// CHECK-NOT: alloca
[[vkk::kernel]] void square(unsigned* x) {
  unsigned product[16] = {};
  for (int i = 0; i < 16; ++i) {
    unsigned long carry = 0;
    for (int j = 0; i + j < 16; ++j) {
      carry += static_cast<unsigned long>(x[i]) * x[j] + product[i + j];
      product[i + j] = carry;
      carry >>= 32;
    }
  }
  for (int i = 0; i < 16; ++i)
    x[i] = product[i];
}

// CHECK-LABEL: define {{.*}}tally
// CHECK: alloca
// CHECK: phi
[[vkk::kernel]] void tally(unsigned* x) {
  unsigned counts[16] = {};
  for (int i = 0; i < 128; ++i)
    ++counts[x[i % 16] % 16];
  for (int i = 0; i < 16; ++i)
    x[i] = counts[i] / 8;
}

// Each of these arrays would fit in registers, but not all of them.
// CHECK-LABEL: define {{.*}}powers
// CHECK-COUNT-3: alloca
// RUN: vkkc-run %t powers --global 1 'x=[3,0]' --print x | FileCheck %s --check-prefix=POWERS
// POWERS: x = [3, 1000]
[[vkk::kernel]] void powers(unsigned* x) {
  unsigned base[10][10], power[10][10], next[10][10];
  for (int i = 0; i < 100; ++i)
    base[i / 10][i % 10] = power[i / 10][i % 10] = 1 + x[1];
  for (unsigned round = 0; round < x[0]; ++round) {
    for (int i = 0; i < 10; ++i)
      for (int j = 0; j < 10; ++j) {
        next[i][j] = 0;
        for (int k = 0; k < 10; ++k)
          next[i][j] += power[i][k] * base[k][j];
      }
    __builtin_memcpy(power, next, sizeof next);
  }
  x[1] = power[9][9];
}
