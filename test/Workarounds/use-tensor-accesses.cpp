// NVIDIA's driver loads a workgroup's matrix five times faster as a tensor.
// Language/workgroup-matrices.test runs this kernel.
// RUN: %{needs-workaround} --target=vulkan1.3
// RUN: vkkc %s --target=vulkan1.3 --emit=spirv-asm | FileCheck %s --check-prefix=ON
// ON: OpCooperativeMatrixLoadTensorNV
// RUN: vkkc %s --target=vulkan1.3 --workarounds=none --emit=spirv-asm \
// RUN:   | FileCheck %s --check-prefix=OFF --implicit-check-not=Tensor
// OFF: OpCooperativeMatrixLoadKHR
#include "../Language/Inputs/workgroup_matrices.cpp" // NOLINT(bugprone-suspicious-include)
