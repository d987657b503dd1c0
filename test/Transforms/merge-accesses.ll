; RUN: vkkc-opt -passes=merge-accesses %s | FileCheck %s

; CHECK-LABEL: define void @adjacent
; CHECK: load <2 x float>, ptr %a
; CHECK: store <2 x float> {{.*}}, ptr %b
define void @adjacent(ptr %a, ptr %b, ptr "vkk.role"="service" %service) {
  %a1 = getelementptr i8, ptr %a, i64 4
  %b1 = getelementptr i8, ptr %b, i64 4
  %x = load float, ptr %a
  %y = load float, ptr %a1
  store float %y, ptr %b
  store float %x, ptr %b1
  ret void
}

; The store may change the second element of a.
; CHECK-LABEL: define void @may_share_a_buffer
; CHECK-NOT: x float>
; CHECK: ret void
define void @may_share_a_buffer(ptr %a, ptr %b, ptr "vkk.role"="service" %service) {
  %a1 = getelementptr i8, ptr %a, i64 4
  %b1 = getelementptr i8, ptr %b, i64 4
  %x = load float, ptr %a
  store float %x, ptr %b
  %y = load float, ptr %a1
  store float %y, ptr %b1
  ret void
}

; CHECK-LABEL: define void @not_aligned
; CHECK-NOT: x i32>
; CHECK: ret void
define void @not_aligned(ptr %a, ptr "vkk.role"="service" %service) {
  %a1 = getelementptr i8, ptr %a, i64 4
  %a2 = getelementptr i8, ptr %a, i64 8
  store i32 1, ptr %a1
  store i32 2, ptr %a2
  ret void
}
