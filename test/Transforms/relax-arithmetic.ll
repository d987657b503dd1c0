; RUN: vkkc-opt -passes=contract-arithmetic %s | FileCheck %s
; RUN: vkkc-opt -passes=fast-math %s | FileCheck %s --check-prefix=FAST

; CHECK-LABEL: @difference
; CHECK-NEXT: [[NEGATED:%.+]] = fneg float %a
; CHECK-NEXT: @llvm.fmuladd.f32(float [[NEGATED]], float %b, float %c)
; FAST: fmul reassoc nsz arcp contract afn float
define float @difference(float %a, float %b, float %c) {
  %p = fmul float %a, %b
  %d = fsub float %c, %p
  ret float %d
}

; CHECK-LABEL: @product_is_needed_too
; CHECK-NEXT: fmul
; CHECK-NEXT: fadd
define float @product_is_needed_too(float %a, float %b, ptr %out) {
  %p = fmul float %a, %b
  %s = fadd float %p, %a
  store float %p, ptr %out
  ret float %s
}

; FAST-LABEL: @quotient_stays_whole
; FAST-NEXT: fdiv nsz arcp contract afn float
define float @quotient_stays_whole(float %a, float %b, float %x) {
  %q = fdiv float %a, %b
  %p = fmul float %q, %x
  ret float %p
}
