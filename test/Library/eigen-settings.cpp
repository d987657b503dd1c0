// A source's own choice of Eigen's alignment holds, as on the host.
// DEFINE: %{compile} = vkkc %s -o %t -isystem %prefix/include/eigen3 -Werror
// DEFINE: %{run} = vkkc-run %t alignment --global 1 out=zeros:1 --print out
// RUN: %{compile} -DEIGEN_DONT_ALIGN_STATICALLY && %{run} | FileCheck %s -DBYTES=4
// RUN: %{compile} -DEIGEN_MAX_STATIC_ALIGN_BYTES=32 -DEIGEN_MAX_ALIGN_BYTES=32 && %{run} | FileCheck %s -DBYTES=32
// CHECK: out = {{\[}}[[BYTES]]]
#include <Eigen/Core>

[[vkk::kernel]] void alignment(int* out) { *out = alignof(Eigen::Matrix4f); }
