; RUN: vkkc-opt -passes=scalarize %s | FileCheck %s

; CHECK-LABEL: @vector
; CHECK: load float, ptr {{.*}}, align 8
; CHECK: load float, ptr {{.*}}, align 4
; CHECK-COUNT-2: fadd float
; CHECK-COUNT-2: store float
define void @vector(ptr %p) {
  %v = load <2 x float>, ptr %p, align 8
  %w = fadd <2 x float> %v, <float 1.0, float 2.0>
  store <2 x float> %w, ptr %p, align 8
  ret void
}

; CHECK-LABEL: @pair
; CHECK-NEXT: ret i32 %b
define i32 @pair(float %a, i32 %b) {
  %half = insertvalue {float, i32} poison, float %a, 0
  %whole = insertvalue {float, i32} %half, i32 %b, 1
  %second = extractvalue {float, i32} %whole, 1
  ret i32 %second
}
