// What a device must have for matrices: every type, and subgroups that the workgroup fills.
// REQUIRES: matrix-float16-float32
// RUN: %{build-other-device} -o %t.so
// RUN: echo %{shape-float16-float32} | sed -E 's/(.*)x(.*)x(.*)/-DTILE_M=\1 -DTILE_N=\2 -DTILE_K=\3/' > %t.flags
// RUN: vkkc-run --list-devices --backend vulkan | sed -nE 's/.*subgroup size: .* \(([0-9]+) to.*/\1/p' \
// RUN:   | head -1 > %t.lanes
// DEFINE: %{run} = vkkc-run %t --backend vulkan
// DEFINE: %{least} = --global $(cat %t.lanes) --local $(cat %t.lanes)
//
// DEFINE: %{types} = \
// DEFINE:   not %{run} converted %{least} out=zeros:64x64 2>&1 | FileCheck %s --check-prefix=BYTES && \
// DEFINE:   not %{run} odd_size %{least} out=zeros:64x64 2>&1 | FileCheck %s --check-prefix=ODD && \
// DEFINE:   %{run} filled %{least} out=zeros:64x64 first=zeros:1 --print first | FileCheck %s
// RUN: vkkc %s @%t.flags -O0 -o %t && bash -c "%{types}"
// RUN: vkkc %s @%t.flags -O2 -o %t && bash -c "%{types}"
// BYTES: it needs a cooperative matrix of {{[0-9x]+}} int8 for use as accumulator
// ODD: it needs a cooperative matrix of 12x20 float32 for use as accumulator
// CHECK: first = [7]
//
// RUN: %python %root/test/Manifest/Inputs/check_schema.py %root/docs/manifest.schema.json %t
// RUN: FileCheck %s --check-prefix=MANIFEST < %t/manifest.json
// MANIFEST: "features": [{{.*}}"computeFullSubgroups"
//
// RUN: not %{run} filled --global 3 --local 3 out=zeros:64x64 first=zeros:1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PARTIAL
// PARTIAL: has matrices, so its workgroup's x size, {{[0-9]+}}, must be a multiple of the subgroup size
//
// Where the usual subgroup is wider than the workgroup, a narrower one is required, if it can be.
// RUN: export VKK_VULKAN_LIBRARY=%t.so && export VKK_TEST_DRIVER=wider-subgroups
// DEFINE: %{narrow} = bash -c "%{run} filled %{least} out=zeros:64x64 first=zeros:1 --print first"
// RUN: %{narrow} | FileCheck %s
// RUN: export VKK_HIDE_FEATURES=subgroupSizeControl
// RUN: not %{narrow} 2>&1 | FileCheck %s --check-prefix=PARTIAL
#include <cstdint>
#include <vkk/kernel.h>

#ifndef TILE_M
#define TILE_M 16
#define TILE_N 16
#define TILE_K 16
#endif

using vkk::matrix, vkk::matrix_use, vkk::view;
template <class T> using Total = matrix<T, TILE_M, TILE_N, matrix_use::accumulator>;

[[vkk::kernel]] void converted(view<std::int8_t, 2> out) {
  matrix<vkk::half, TILE_M, TILE_K, matrix_use::a> left;
  matrix<vkk::half, TILE_K, TILE_N, matrix_use::b> right;
  Total<std::int8_t>(vkk::multiply_add(left, right, Total<float>())).store(out);
}

[[vkk::kernel]] void odd_size(view<float, 2> out) {
  matrix<float, 12, 20, matrix_use::accumulator>(1).store(out);
}

[[vkk::kernel]] void filled(view<float, 2> out, float* first) {
  Total<float>(7).store(out);
  vkk::barrier();
  *first = out(0, 0);
}
