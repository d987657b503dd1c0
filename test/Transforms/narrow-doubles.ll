; RUN: vkkc-opt -passes=narrow-doubles %s 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=WARNING <%t

; CHECK-LABEL: define void @computed
; CHECK: load i64
; CHECK: @__vkk_f64_to_f32_bits
; CHECK: fmul float {{.*}}, 2.5
; CHECK: @__vkk_f32_to_f64_bits
; CHECK: store i64
; WARNING: warning: double loses precision
define void @computed(ptr %p) {
  %x = load double, ptr %p
  %y = fmul double %x, 2.5
  store double %y, ptr %p
  ret void
}

; CHECK-LABEL: define void @only_moved
; CHECK-NEXT: [[BITS:%.+]] = load i64
; CHECK-NEXT: store i64 [[BITS]]
define void @only_moved(ptr %from, ptr %to) {
  %x = load double, ptr %from
  store double %x, ptr %to
  ret void
}
