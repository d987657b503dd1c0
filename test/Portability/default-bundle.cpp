// A default bundle runs on Vulkan 1.1 with no optional feature, unless it computes in doubles.
// RUN: vkkc %s -o %t
// DEFINE: %{least} = env VKK_VULKAN_LIBRARY=%build/lib/libvkkcFaultyLoader.so \
// DEFINE:   VKK_TEST_DRIVER=vulkan1.1 'VKK_HIDE_FEATURES=*'
// DEFINE: %{mix} = mix --global 3 'bytes=[1,2,255]' 'shorts=[-1,2,3]' 'wide=[4294967296,1,-1]' \
// DEFINE:   --print bytes --print shorts --print wide
// RUN: vkkc-run %t %{mix} | FileCheck %s
// RUN: %{least} vkkc-run %t %{mix} | FileCheck %s
// CHECK: bytes = [2, 3, 0]
// CHECK: shorts = [-2, 4, 6]
// CHECK: wide = [12884901888, 3, -3]
// RUN: %{least} vkkc-run %t count 'flags=[true,false,true]' total=zeros:1 --print total \
// RUN:   | grep -F 'total = [2]'
// RUN: not %{least} vkkc-run %t halve --global 1 'x=[1]' 2>&1 | grep shaderFloat64
//
// Only a kernel that has such types gets a further module.
// RUN: vkkc %s --no-fallbacks -o %t.bare
// RUN: not %{least} vkkc-run %t.bare %{mix} 2>&1 | grep storageBuffer8BitAccess
// RUN: ls %t.bare > %t.files
// RUN: ls %t | grep -vxFf %t.files | FileCheck %s --check-prefix=ADDED --implicit-check-not=.spv
// ADDED: count_step3.vulkan1.2.1.spv
// ADDED: mix.vulkan1.2.1.spv
//
// A target that is named gets its own version of SPIR-V.
// RUN: vkkc %s --target=vulkan1.2 -o %t.named
// RUN: not %{least} vkkc-run %t.named %{mix} 2>&1 | grep vulkan1.2
#include <cstdint>
#include <vkk/kernel.h>

[[vkk::kernel]] void mix(std::uint8_t* bytes, std::int16_t* shorts, std::int64_t* wide) {
  int i = vkk::global_id();
  bytes[i] += 1;
  shorts[i] *= 2;
  wide[i] *= 3;
}

[[vkk::array_kernel]] void count(vkk::view<const bool> flags, vkk::view<std::int64_t> total) {
  total[0] = vkk::sum(flags);
}

[[vkk::kernel]] void halve(double* x) { *x /= 2; }
