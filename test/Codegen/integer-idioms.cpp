// Integer code takes the forms that drivers have single instructions for.
// ALSO-ON-OPENCL:
// RUN: vkkc %s --emit=llvm --coarsen=1 --addressing=physical \
// RUN:   --skip-pass=specialize-offsets | FileCheck %s
// DEFINE: %{run} = vkkc-run %t --global 1
// DEFINE: %{results} = %{run} both_halves 'x=[4000000000,3000000000,0]' 'wide=[0]' --print x \
// DEFINE:     > %t.out && \
// DEFINE:   %{run} rotations 'x=[81985529216486895,0,0,0]' --print x >> %t.out && \
// DEFINE:   %{run} extremes 'x=[-30000,-7,5,0]' --print x >> %t.out && \
// DEFINE:   %{run} strides 'x=[1000]' --print x >> %t.out && \
// DEFINE:   FileCheck %s --check-prefix=RESULT < %t.out
// RUN: vkkc %s -o %t && %{results}
// RUN: vkkc %s -O0 -o %t && %{results}
#include <algorithm>
#include <bit>
#include <cstdint>
#include <vkk/kernel.h>

// CHECK-LABEL: define {{.*}}both_halves
// CHECK-NOT: mul i32
// CHECK: mul i64
// CHECK-NOT: mul i32
// RESULT: x = [3635412992, 2793967723, 0]
[[vkk::kernel]] void both_halves(unsigned* x, std::uint64_t* wide) {
  unsigned a = x[0], b = x[1];
  x[0] = a * b;
  x[1] = (*wide = std::uint64_t{a} * b) >> 32;
}

// CHECK-LABEL: define {{.*}}rotations
// RESULT: x = [1311768467463790320, 13609579084938377370, 9920249030613615975, 3740834492]
[[vkk::kernel]] void rotations(std::uint64_t* x) {
  std::uint64_t a = x[0];
  x[0] = std::rotl(a, 4);
  x[1] = std::rotr(a, 20);
  x[2] = a << 32 | (a + 1) >> 32;
  x[3] = std::rotr(unsigned(a), int(a >> 56) * 12);
}

// CHECK-LABEL: define {{.*}}extremes
// CHECK: @llvm.smax.i32
// CHECK-NOT: ashr
// CHECK: @llvm.smin.i32
// RESULT: x = [-30000, -7, 5, -7]
[[vkk::kernel]] void extremes(short* x) { x[3] = std::min(x[2], std::max(x[0], x[1])); }

// CHECK-LABEL: define {{.*}}strides
// CHECK-NOT: {{udiv|urem}} i32 %{{.*}}, %
// RESULT: x = [1480356680]
[[vkk::kernel]] void strides(unsigned* x) {
  unsigned value = x[0];
  for (unsigned stride = 1; stride < 1 << 20; stride *= 2)
    value = value / (stride + 2) * 7 + value % (stride + 4) + value * value;
  x[0] = value;
}
