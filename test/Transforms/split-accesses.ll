; RUN: vkkc-opt -passes=split-accesses %s | FileCheck %s

; CHECK-LABEL: define void @misaligned
; CHECK: load i8
; CHECK: load i8
; CHECK: load i8
; CHECK: load i8
; CHECK: bitcast i32 {{.*}} to float
; CHECK-NEXT: store float
define void @misaligned(ptr %a, ptr "vkk.role"="service" %service) {
  %p = getelementptr i8, ptr %a, i64 1
  %x = load float, ptr %p, align 1
  store float %x, ptr %a, align 4
  ret void
}

; CHECK-LABEL: define void @three_bytes
; CHECK-NEXT: store i16 515
; CHECK: store i8 1
define void @three_bytes(ptr %a, ptr "vkk.role"="service" %service) {
  store i24 66051, ptr %a, align 4
  ret void
}
