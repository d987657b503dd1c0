// Under physical addressing, an index is scaled before it is added to its array's address.
// RUN: vkkc %s --addressing=physical --coarsen=1 --emit=llvm | FileCheck %s
// RUN: vkkc %s --addressing=physical -o %t
// RUN: vkkc-run %t mixed --global 2 'in=[1,2,3,4,5,6]' back=-2 out=zeros:2 --print out \
// RUN:   | FileCheck %s --check-prefix=MIXED
// RUN: vkkc-run %t walk --global 2 'in=[1,2,3,4,5,6]' count=6 out=zeros:2 --print out \
// RUN:   | FileCheck %s --check-prefix=WALK
// RUN: not grep '"space": "spill"' %t/manifest.json
#include <cstdint>
#include <vkk/kernel.h>

// CHECK-LABEL: define {{.*}}mixed
// CHECK: [[BYTES:%.*]] = shl i64 {{%.*}}, 2
// CHECK-NEXT: [[AT:%.*]] = add i64 {{%.*}}, [[BYTES]]
// CHECK: getelementptr {{.*}} i64 [[AT]]
// MIXED: out = [321, 442]
[[vkk::kernel]] void mixed(const int* in, int back, int* out) {
  std::int64_t i = vkk::global_id();
  int own = in[i];
  const int* middle = in + 4;
  out[i] = own + 10 * in[2 * i + 1] + 100 * middle[back + i];
}

// The loop steps by bytes, and shifts nothing.
// CHECK-LABEL: define {{.*}}walk
// CHECK: phi i64
// CHECK-NOT: shl
// CHECK: load i32
// CHECK: add i64 {{%.*}}, 8
// WALK: out = [9, 12]
[[vkk::kernel]] void walk(const int* in, int count, int* out) {
  int first = vkk::global_id(), sum = 0;
  for (int k = first; k < count; k += 2)
    sum += in[k];
  out[first] = sum;
}

// The addresses and the test of the range all fit in the push constants.
[[vkk::kernel]] void ten_arrays(const int* a, const int* b, const int* c, const int* d,
                                const int* e, const int* f, const int* g, const int* h,
                                const int* j, int* out) {
  int i = vkk::global_id();
  out[i] = a[i] + b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i] + j[i];
}
