// Mesa 25 gives each of these zeros the other sign, if it sees both constants.
// ALSO-ON-OPENCL:
// RUN: %{needs-workaround}
// DEFINE: %{check} = vkkc-run %t choose --global 2 'c=[1,0]' x=zeros:2 y=zeros:2 --print x --print y \
// DEFINE:   | FileCheck %s
// RUN: vkkc %s -O0 -o %t && %{check}
// RUN: vkkc %s -O2 -o %t && %{check}
// CHECK: x = [1, -0]
// CHECK: y = [-1, 0]
// RUN: vkkc %s -O0 --emit=spirv-asm | FileCheck %s --check-prefix=MODULE
// RUN: vkkc %s -O2 --emit=spirv-asm | FileCheck %s --check-prefix=MODULE
// MODULE-NOT: OpConstant %float {{-?1$}}
#include <vkk/kernel.h>

[[vkk::kernel]] void choose(const int* c, float* x, float* y) {
  int i = vkk::global_id();
  bool chosen = c[i] != 0;
  x[i] = chosen ? 1.0f : -0.0f;
  y[i] = chosen ? -1.0f : 0.0f;
}
