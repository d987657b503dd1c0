// A buffer is NonWritable only in the variant for launches where no written argument overlaps it.
// REQUIRES: spirv-tools
// RUN: vkkc %s -o %t && FileCheck %s < %t/manifest.json
// CHECK: "file": "copy.vulkan1.2.spv"
// CHECK: "when": {{.*}}"overlaps",{{ ?}}"from",{{ ?}}"to"
// CHECK: "file": "copy.vulkan1.2.1.spv"
// CHECK-NOT: "when"
// RUN: spirv-dis %t/copy.vulkan1.2.spv | grep "%%from NonWritable"
// RUN: spirv-dis %t/copy.vulkan1.2.1.spv | not grep NonWritable
// RUN: spirv-dis %t/apart.vulkan1.2.spv | grep "%%from NonWritable"
#include <vkk/kernel.h>

[[vkk::kernel]] void copy(const int* from, int* to) { to[0] = from[1]; }
[[vkk::kernel]] void apart(const int* __restrict from, int* to) { to[0] = from[1]; }
