// What a shader cannot do is an error at the user's line, with the calls that lead there.
// RUN: rm -rf %t && not vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not vkkc -O0 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not ls %t
#include <vkk/kernel.h>

// CHECK: unsupported.cpp:[[@LINE+3]]:{{[0-9]+}}: error: recursive call of 'factorial(int)', which leads to a barrier
// CHECK-NEXT: static int factorial
// CHECK-NEXT: ^
static int factorial(int n) { return n < 2 ? (vkk::barrier(), 1) : n * factorial(n - 1); }
// CHECK: unsupported.cpp:[[@LINE+1]]:{{[0-9]+}}: note: 'factorial' is called from 'middle' here
static int middle(int n) { return factorial(n) + 1; }
// CHECK: unsupported.cpp:[[@LINE+1]]:{{[0-9]+}}: note: 'middle' is called from 'recurses' here
[[vkk::kernel]] void recurses(int* x) { x[0] = middle(x[1]); }

int elsewhere(int);
// CHECK: unsupported.cpp:[[@LINE+1]]:{{[0-9]+}}: error: undefined function 'elsewhere(int)'
[[vkk::kernel]] void undefined(int* x) { x[0] = elsewhere(x[1]); }

[[vkk::kernel]] void indirect(long* x) {
  // CHECK: unsupported.cpp:[[@LINE+1]]:{{[0-9]+}}: error: indirect call
  reinterpret_cast<void (*)()>(x[0])(); // NOLINT(performance-no-int-to-ptr): the error under test
}

int seed = elsewhere(1);
// CHECK: unsupported.cpp:[[@LINE+1]]:{{[0-9]+}}: error: the global variable 'seed' cannot be initialized at compile time, since it calls 'elsewhere(int)'
[[vkk::kernel]] void seeded(int* x) { x[0] = seed; }

[[vkk::kernel]] void remembers(int* x) {
  // CHECK: unsupported.cpp:[[@LINE+1]]:{{[0-9]+}}: error: the global variable '{{.*}}first' cannot be initialized at compile time, since it depends on a variable
  static const int first = x[0];
  x[1] = first;
}

int counter;
// CHECK: unsupported.cpp:[[@LINE+1]]:{{[0-9]+}}: error: a kernel cannot write the global variable 'counter'; mark it {{..}}vkk::device
[[vkk::kernel]] void counts(int* x) { x[0] = ++counter; }

// CHECK: unsupported.cpp:[[@LINE+1]]:{{[0-9]+}}: error: a kernel cannot contain inline assembly
[[vkk::kernel]] void assembles() { __asm__ volatile("nop"); }

// CHECK: unsupported.cpp:[[@LINE+1]]:{{[0-9]+}}: error: this writes to 'x', which is const
[[vkk::kernel]] void writes_const(const int* x) { const_cast<int*>(x)[0] = 1; }

[[vkk::kernel]] void huge_local(int* x) {
  int cells[1 << 20];
  // CHECK: unsupported.cpp:{{[0-9:]+}} error: a local variable of 4194304 bytes is above the limit
  cells[x[0]] = 1;
  x[1] = cells[x[2]];
}

// No kernel reaches this, so a header may have it.
int host_only(int n) {
  try {
    return *new int(n) + factorial(counter);
  } catch (...) {
    throw;
  }
}
