// A source's own choice of Eigen's alignment holds, as on the host.
// DEFINE: %{run} = vkkc-run %t alignment --global 1 out=zeros:1 --print out
// RUN: vkkc %s -o %t -isystem %prefix/include/eigen3 -Werror -DEIGEN_DONT_ALIGN_STATICALLY
// RUN: %{run} | FileCheck %s -DBYTES=4
// RUN: vkkc %s -o %t -isystem %prefix/include/eigen3 -Werror -DEIGEN_MAX_STATIC_ALIGN_BYTES=32
// RUN: %{run} | FileCheck %s -DBYTES=32
// CHECK: out = {{\[}}[[BYTES]]]
#include <Eigen/Core>

[[vkk::kernel]] void alignment(int* out) { *out = alignof(Eigen::Matrix4f); }
