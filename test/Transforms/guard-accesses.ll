; RUN: vkkc-opt -passes=guard-accesses -check %s | FileCheck %s

; CHECK-LABEL: define void @in_a_buffer
; CHECK: ["bound_bytes","a"]
; CHECK: call void @vkk.report
; CHECK: br i1
; CHECK: store i32 1
define void @in_a_buffer(ptr %a, ptr "vkk.role"="service" %service) {
  %p = getelementptr i8, ptr %a, i64 40
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: define void @known_to_be_inside
; CHECK-NOT: br
; CHECK: ret void
define void @known_to_be_inside(ptr "vkk.role"="service" %service) {
  %array = alloca [4 x i32]
  %p = getelementptr i8, ptr %array, i64 12
  store i32 1, ptr %p
  ret void
}
