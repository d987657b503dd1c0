// The rules that promotion.test checks element by element also hold in an array kernel's steps.
// ALSO-ON-OPENCL:
// DEFINE: %{run} = rules 'i=[-5,16777217,2147483647]' 'u=[0,5,4000000000]' 'h=[0.1,300,2048]' \
// DEFINE:   masked=zeros:3 limited=zeros:3 clipped=zeros:3 found=zeros:3 powers=zeros:3 dots=zeros:2 \
// DEFINE:   --print masked --print limited --print clipped --print found --print powers --print dots
// RUN: vkkc %s -o %t.O0 -O0 -Wall -Werror
// RUN: vkkc-run %t.O0 %{run} | FileCheck %s
// RUN: vkkc %s -o %t.O2 -O2
// RUN: vkkc-run %t.O2 %{run} | FileCheck %s
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::array_kernel]] void rules(view<const int> i, view<const unsigned> u, view<const half> h,
                                 view<int> masked, view<int> limited, view<unsigned> clipped,
                                 view<bool> found, view<long> powers, view<long> dots) {
  // CHECK: masked = [-5, 0, 2147483647]
  masked = where(~((u > -1) & (u == 5)), i, 0);
  // CHECK: limited = [0, 16777217, 2147483647]
  limited = clamp(i, 0, __builtin_inff());
  // CHECK: clipped = [0, 5, 9]
  clipped = clamp(u, -1, 9);
  // CHECK: found = [true, false, true]
  found = h == 0.1 || h == 2049;
  // CHECK: powers = [25, 281475010265089, 4611686014132420609]
  powers = pow(i, 2);
  // CHECK: dots = [4611967489142685723, 4284304]
  dots[0] = dot(i, i);
  dots[1] = long(dot(h, h));
}
