// A spec of each size arrives whole, and stands wherever its value could.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t choose --global 1 real=2.5 flag=true wide=5000000000 precise=0.25 out=zeros:2 --print out | FileCheck %s
// CHECK: out = [2.5, 0.25]
// RUN: vkkc-run %t choose --global 1 real=2.5 flag=false wide=5000000000 precise=-1 out=zeros:2 --print out \
// RUN:   | FileCheck %s --check-prefix=OTHER
// OTHER: out = [5e+09, -1]
#include <vkk/kernel.h>

[[vkk::kernel]] void choose(vkk::spec<float> real, vkk::spec<bool> flag, vkk::spec<long> wide,
                            vkk::spec<double> precise, float* out) {
  out[0] = flag ? real : float(wide);
  out[1] = float(precise);
}
