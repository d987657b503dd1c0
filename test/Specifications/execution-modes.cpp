// The runtime adds each optional execution mode that the device has to the module that it loads.
// REQUIRES: spirv-tools
// RUN: %{build-other-device} -o %t.so
// RUN: export VKK_VULKAN_LIBRARY=%t.so && export VKK_TEST_MODULE=%t.spv
// DEFINE: %{run} = vkkc-run %t --backend vulkan
// DEFINE: %{module} = spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix
// DEFINE: %{least} = %{run} least --global 2 'n=[16777219,1]' 'x=[nan,0.5]' --print x
// DEFINE: %{masked} = %{run} masked --global 2 'keep=[1,0]' 'x=[-0.0,2]' --print x
//
// RUN: vkkc %s -O0 --target=vulkan1.1 -o %t
// RUN: %{least} | FileCheck %s --check-prefix=LEAST && %{module}=STRICT
// RUN: vkkc %s -O2 -o %t
// RUN: %{least} | FileCheck %s --check-prefix=LEAST && %{module}=STRICT
// LEAST: x = [1677722{{0|e\+0?7}}, 0.5]
// STRICT-NOT: OpExecutionMode {{.*}} SignedZeroInfNanPreserve
// STRICT: OpExecutionMode %least RoundingModeRTE 32
// STRICT-NEXT: OpExecutionModeId %least FPFastMathDefault %float %uint_0
// STRICT-NOT: NoContraction
//
// A device that lacks one mode keeps the others.
// RUN: env VKK_HIDE_FEATURES='*RTE*,shaderFloatControls2' %{least} && %{module}=OLD
// OLD: OpExecutionMode %least SignedZeroInfNanPreserve 32
// OLD-NOT: {{RoundingMode|FPFastMath}}
// OLD: NoContraction
// RUN: env VKK_HIDE_FEATURES='*Preserve*' %{least} && %{module}=ROUNDS
// ROUNDS-NOT: {{Preserve|FloatControls2}}
// ROUNDS: OpExecutionMode %least RoundingModeRTE 32
// RUN: env VKK_TEST_DRIVER=nvidia %{least} && %{module}=OLD
//
// Floats that are only moved keep their special values too, in a bundle that has one module for it.
// RUN: env VKK_HIDE_FEATURES=shaderFloatControls2 %{masked} | FileCheck %s --check-prefix=MASKED
// RUN: %{module}=MOVED && not ls %t/masked.vulkan1.2.1.spv
// MASKED: x = [-0, -inf]
// MOVED: OpExecutionMode %masked SignedZeroInfNanPreserve 32
//
// RUN: %{run} append --global 64 count=zeros:1 slots=zeros:32 --print count --print slots \
// RUN:   | FileCheck %s --check-prefix=APPENDED && %{module}=MEETS
// APPENDED: count = [32]
// APPENDED: slots = [1{{(, 1)*}}]
// MEETS: OpExecutionMode %append MaximallyReconvergesKHR
//
// The real device may not keep subnormals, which the validation layer would know.
// RUN: export VKK_VALIDATE=0
// RUN: env VKK_TEST_DRIVER=tied-wide %{run} square --global 1 'x=[3]' && %{module}=WIDE
// WIDE: OpExecutionMode %square DenormPreserve 16
// WIDE-NEXT: OpExecutionMode %square DenormPreserve 64
// WIDE-NEXT: OpExecutionMode %square RoundingModeRTE 16
// WIDE-NEXT: OpExecutionMode %square RoundingModeRTE 64
// RUN: env VKK_TEST_DRIVER=tied-all %{run} square --global 1 'x=[3]' && %{module}=ALL
// ALL-COUNT-3: OpExecutionMode %square DenormPreserve
// ALL-COUNT-3: OpExecutionMode %square RoundingModeRTE
//
// Fast math gives up special values, but not rounding.
// RUN: vkkc %s --fast-math -o %t && %{least} && %{module}=ROUNDS
#include <cmath>
#include <vkk/kernel.h>

namespace subgroup = vkk::subgroup;

[[vkk::kernel]] void least(const int* n, float* x) {
  int i = vkk::global_id();
  x[i] = std::fmin(float(n[i]), x[i]);
}

[[vkk::kernel]] void masked(const int* __restrict keep, float* x) {
  int i = vkk::global_id();
  x[i] = keep[i] ? x[i] : -INFINITY;
}

[[vkk::kernel]] void square(double* x) { x[0] *= x[0]; }

[[vkk::kernel, vkk::workgroup_size(64)]] void append(int* count, int* slots) {
  if (vkk::local_id() % 2 == 0)
    return;
  int base = 0, wanted = subgroup::sum(1);
  if (subgroup::elect())
    base = vkk::atomic_ref(*count).fetch_add(wanted, std::memory_order_relaxed);
  slots[subgroup::broadcast_first(base) + subgroup::exclusive_sum(1)] = 1;
}
