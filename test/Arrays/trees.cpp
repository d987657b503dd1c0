// Reductions use subgroups of any size, and have a variant for devices without them.
// RUN: vkkc %s --emit=spirv-asm | FileCheck %s --check-prefix=SHUFFLES
// RUN: vkkc %s --emit=spirv-asm --deny=VK_SUBGROUP_FEATURE_SHUFFLE_BIT \
// RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=GroupNonUniform
// SHUFFLES: OpGroupNonUniformShuffleXor
// PLAIN: OpControlBarrier

// DEFINE: %{check} = %python %S/Inputs/trees.py %t
// RUN: vkkc %s -o %t
// RUN: env LP_NATIVE_VECTOR_WIDTH=128 %{check}
// RUN: env LP_NATIVE_VECTOR_WIDTH=512 %{check}
// RUN: vkkc %s -o %t --deny=VK_SUBGROUP_FEATURE_SHUFFLE_BIT
// RUN: %{check}
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::array_kernel]] void in_rows(view<const float, 2> m, view<float, 2> out) {
  out = m - sum(m - max(m, axis<1>, keepdims), axis<1>, keepdims);
}

[[vkk::array_kernel]] void in_columns(view<const float, 2> m, view<int> out) {
  out = argmax(m, axis<0>);
}
