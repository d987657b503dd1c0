; RUN: vkkc-opt -passes=avoid-double-rounding %s | FileCheck %s

; CHECK-LABEL: define void @kernel
; CHECK-NEXT: @llvm.fabs.f64
; CHECK-NEXT: @llvm.floor.f64
; CHECK-NEXT: @llvm.copysign.f64
; CHECK-NEXT: @vkk.spec_constant(i32 60002)
; CHECK: select
; CHECK-NEXT: @llvm.trunc.f32
define void @kernel(double %x, float %y) {
  %a = call double @llvm.trunc.f64(double %x)
  %b = call float @llvm.trunc.f32(float %y)
  ret void
}
