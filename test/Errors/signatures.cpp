// ILL-FORMED: vkkc refuses each of these kernels.
// RUN: not vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <vkk/kernel.h>

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: kernel 'returns' must return void
[[vkk::kernel]] int returns() { return 1; }

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: unsupported type for kernel parameter 'x': it is a reference
[[vkk::kernel]] void reference(int& x) {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: unsupported type for kernel parameter 'x': a pointer in memory{{.*}}--addressing=physical
[[vkk::kernel]] void table(int** x) {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: unsupported type for kernel parameter 'x': 'void' has no known size
[[vkk::kernel]] void untyped(void* x) {}

struct Node {
  Node* next;
};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}'x': in field 'next', a pointer in memory
[[vkk::kernel]] void linked(vkk::view<Node> x) {}

struct Owner {
  ~Owner();
};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}'x': 'Owner' is not trivially copyable
[[vkk::kernel]] void owning(Owner x) {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this argument of 'vkk::workgroup_size' must be an integer constant from 1
[[vkk::kernel, vkk::workgroup_size(0)]] void empty_group() {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a subgroup size must be a power of two
[[vkk::kernel, vkk::subgroup_size(12)]] void odd_subgroup() {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'b' has the same binding as 'a'
[[vkk::kernel]] void clash([[vkk::binding(0, 1)]] int* a, [[vkk::binding(0, 1)]] int* b) {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'vkk::binding' applies only to a pointer, a view,
[[vkk::kernel]] void bound_scalar([[vkk::binding(0, 1)]] int a) {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'vkk::workgroup_size' applies only to a {{..}}vkk::kernel
[[vkk::workgroup_size(8)]] void helper() {}

template <class T> void plain(T*) {}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: VKK_EXPORT needs a function that is defined here and marked
VKK_EXPORT(plain_int, plain<int>);

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}'x': it has 9 axes, and a parameter may have 8
[[vkk::kernel]] void nine_axes(vkk::view<int, 9> x) {}
