// ILL-FORMED: a misspelt attribute is an error, whatever the warning flags.
// RUN: not vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not vkkc -w %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <vkk/kernel.h>

// CHECK: :[[@LINE+1]]:8: error: unknown attribute 'vkk::kernal'; vkkc knows kernel,
[[vkk::kernal]] void first() {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: unknown attribute 'vkk::workgroupsize'
[[vkk::kernel, vkk::workgroupsize(8)]] void second() {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: unknown attribute 'vkk::fastmath'
[[using vkk: kernel, fastmath]] void third() {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'vkk::kernel' applies only to functions
[[vkk::kernel]] int variable;

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: write this attribute as 'vkk::kernel'
[[kernel]] void fourth() {}

[[vkk::kernel, other::unknown]] void subscripts(int* x) { x[x[vkk::global_id()]] = 0; }
