// Under physical addressing, a loop with a constant stride steps a pointer in place of an index.
// RUN: vkkc %s --addressing=physical --coarsen=1 --emit=llvm | FileCheck %s
// RUN: vkkc %s --addressing=physical -o %t
// RUN: vkkc-run %t windows --global 2 'in=[1,2,3,4,5,6,7,8]' width=4 out=zeros:2 --print out \
// RUN:   | FileCheck %s --check-prefix=WINDOWS
// RUN: vkkc-run %t backwards --global 1 'x=[1,2,3,4,5,6]' rows=2 width=3 --print x \
// RUN:   | FileCheck %s --check-prefix=BACKWARDS
// RUN: vkkc-run %t wraps --global 1 'x=[10,20,30]' first=4294967295 count=3 --print x \
// RUN:   | FileCheck %s --check-prefix=WRAPS
#include <vkk/kernel.h>

// Both loads go through one pointer.
// CHECK-LABEL: define {{.*}}windows
// CHECK: phi i64
// CHECK-NOT: {{phi i64|sext}}
// CHECK: load i32
// CHECK-NOT: sext
// CHECK: load i32
// WINDOWS: out = [20, 128]
[[vkk::kernel]] void windows(const int* in, int width, int* out) {
  int row = vkk::global_id(), sum = 0;
  for (int k = 0; k < width - 1; ++k)
    sum += in[row * width + k] * in[row * width + k + 1];
  out[row] = sum;
}

// CHECK-LABEL: define {{.*}}backwards
// BACKWARDS: x = [6, 5, 3, 15, 11, 6]
[[vkk::kernel]] void backwards(int* x, int rows, int width) {
  for (int row = 0; row < rows; ++row)
    for (int k = width - 2; k >= 0; --k)
      x[row * width + k] += x[row * width + k + 1];
}

// An unsigned index may wrap around, and a pointer would not.
// WRAPS: x = [11, 21, 30]
[[vkk::kernel]] void wraps(int* x, unsigned first, unsigned count) {
  for (unsigned k = 0; k < count; ++k)
    if (first + k < 3)
      ++x[first + k];
}
