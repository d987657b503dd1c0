// The optimizer turns the device's exp2 of an integer into another intrinsic.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t --fast-math && vkkc-run %t powers --global 1 n=5 x=zeros:1 --print x | FileCheck %s
// CHECK: x = [32]
#include <cmath>
#include <vkk/kernel.h>

[[vkk::kernel]] void powers(int n, float* x) { x[0] = std::round(exp2f(float(n))); }
