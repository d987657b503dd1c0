// A buffer is NonWritable only for launches where no written argument overlaps it. The driver gets
// the same module from a patch as from a whole variant.
// REQUIRES: spirv-tools
// RUN: %{build-other-device} -o %t.so
// RUN: export VKK_VULKAN_LIBRARY=%t.so && export VKK_TEST_MODULE=%t.spv
// DEFINE: %{copy} = copy --backend vulkan --global 1 'to=[1,2]' --print to
// RUN: vkkc %s -o %t && vkkc %s --whole-variants -o %t.whole
//
// RUN: vkkc-run %t %{copy} 'from=[3,4]' | grep -F 'to = [8, 2]'
// RUN: spirv-dis %t.spv | grep "%%from NonWritable" && mv %t.spv %t.first
// RUN: vkkc-run %t.whole %{copy} 'from=[3,4]' && cmp %t.spv %t.first
//
// RUN: vkkc-run %t %{copy} from=@to | grep -F 'to = [4, 2]'
// RUN: spirv-dis %t.spv | not grep NonWritable && mv %t.spv %t.first
// RUN: vkkc-run %t.whole %{copy} from=@to && cmp %t.spv %t.first
//
// RUN: spirv-dis %t/apart.vulkan1.2.spv | grep "%%from NonWritable"
#include <vkk/kernel.h>

[[vkk::kernel]] void copy(const float* from, float* to) { to[0] = 2 * from[1]; }
[[vkk::kernel]] void apart(const int* __restrict from, int* to) { to[0] = from[1]; }
