// Division is exact whether the reciprocal comes from the host, from before a loop, or from
// nowhere.
// DEFINE: %{check} = %python %S/Inputs/reciprocals.py %s %t
// RUN: %{check}
// RUN: %{check} --addressing=physical --coarsen=1
// RUN: %{check} --target=vulkan1.1 --deny=shaderInt64 --coarsen=1
// ALSO-ON-OPENCL:

// RUN: vkkc %s --emit=llvm --coarsen=1 | FileCheck %s
// CHECK-LABEL: define {{.*}}argument_i32
// CHECK-NOT: {{[su](div|rem)}}
// CHECK-LABEL: define {{.*}}invariant_i32
// CHECK: udiv i32 -1,
// CHECK-NOT: {{[su](div|rem)}}
// CHECK-LABEL: define {{.*}}varying_i32
// CHECK: sdiv
// CHECK-LABEL: define {{.*}}argument_i64
// CHECK-NOT: {{[su](div|rem)|fdiv}}
// CHECK-LABEL: define {{.*}}invariant_i64
// CHECK-LABEL: define {{.*}}by_extent
// CHECK-NOT: {{[su](div|rem)}}
#include <vkk/kernel.h>

using vkk::global_id, vkk::view;

template <class T> void divide(T n, T d, view<T> results) {
  results[0] = n / d;
  results[1] = n % d;
}

template <class T> [[vkk::kernel]] void argument(view<const T> n, T d, view<T, 2> out) {
  divide(n[global_id()], d, out[global_id()]);
}

template <class T>
[[vkk::kernel]] void invariant(view<const T> n, view<const T> d, view<T, 3> out) {
  T divisor = d[global_id()];
  for (int i = 0; i < n.size(); ++i)
    divide(n[i], divisor, out[global_id()][i]);
}

template <class T> [[vkk::kernel]] void varying(view<const T> n, view<const T> d, view<T, 2> out) {
  divide(n[global_id()], d[global_id()], out[global_id()]);
}

#define EXPORT_ALL(name, T)                                                                        \
  VKK_EXPORT(argument_##name, argument<T>);                                                        \
  VKK_EXPORT(invariant_##name, invariant<T>);                                                      \
  VKK_EXPORT(varying_##name, varying<T>)

EXPORT_ALL(i32, int);
EXPORT_ALL(u32, unsigned);
EXPORT_ALL(i64, long);
EXPORT_ALL(u64, unsigned long);

// The host must neither refuse a divisor that overflows, nor get another value than the kernel.
[[vkk::kernel]] void computed(view<const long> n, unsigned a, int b, unsigned long c,
                              view<long, 2> out) {
  long x = n[global_id()];
  view<long> results = out[global_id()];
  results[0] = unsigned(x) / (a * a * a + (a << 31));
  results[1] = x / b;
  results[2] = long(static_cast<unsigned long>(x) / (c >> 1));
  results[3] = x % a;
  results[4] = b == 7 ? int(x) / (b * b * b * b) : 0;
  results[5] = long(static_cast<unsigned long>(x) % (c * c));
}

[[vkk::kernel]] void by_extent(view<const int> n, view<int, 2> out) {
  divide(n[global_id()], int(n.size()), out[global_id()]);
}
