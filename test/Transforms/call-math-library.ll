; RUN: vkkc-opt -passes=call-math-library %s | FileCheck %s

declare double @erf(double)

; CHECK-LABEL: define void @kernel
; CHECK-NEXT: @__vkk_sinf(float %x)
; CHECK-NEXT: @__vkk_divf(
; CHECK-NEXT: @llvm.floor.f32(
; CHECK-NEXT: @__vkk_erf(double %y)
define void @kernel(float %x, double %y) {
  %sine = call float @llvm.sin.f32(float %x)
  %quotient = fdiv float %sine, %x
  %floor = call float @llvm.floor.f32(float %quotient)
  %error = call double @erf(double %y)
  ret void
}
