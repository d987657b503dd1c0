// REQUIRES: spirv-tools
// RUN: vkkc %s --emit=spirv-asm | FileCheck %s --check-prefix=EXACT --implicit-check-not=Fma
// EXACT-COUNT-2: NoContraction
// EXACT: OpFMul
// EXACT: OpFAdd
// RUN: vkkc %s --emit=spirv-asm --fp-contract=on | FileCheck %s --check-prefix=FUSED --implicit-check-not=OpFMul
// FUSED: Fma
// RUN: vkkc %s --emit=spirv-asm --fast-math \
// RUN:   | FileCheck %s --check-prefix=FUSED --implicit-check-not=NoContraction --implicit-check-not=Preserve

// Float controls are never requirements. A host that edits no module can still keep NaN.
// RUN: vkkc %s -o %t && %python %S/Inputs/requirements.py %t --float-controls \
// RUN:   | FileCheck %s --check-prefix=STORED --implicit-check-not=Denorm
// STORED: mad: [SignedZeroInfNanPreserve] [shaderSignedZeroInfNanPreserveFloat32]
// STORED-NEXT: mad: [] []
// RUN: vkkc %s -o %t --whole-variants
// RUN: %python %S/Inputs/requirements.py %t --float-controls | FileCheck %s
// CHECK: mad: [DenormPreserve SignedZeroInfNanPreserve] [shaderDenormPreserveFloat32 shaderSignedZeroInfNanPreserveFloat32]
// CHECK-NEXT: mad: [SignedZeroInfNanPreserve] [shaderSignedZeroInfNanPreserveFloat32]
// CHECK-NEXT: mad: [] []
#include <vkk/kernel.h>

[[vkk::kernel]] void mad(float* x) { x[0] += x[1] * x[2]; }
