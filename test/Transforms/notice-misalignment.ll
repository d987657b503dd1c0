; RUN: vkkc-opt -passes=notice-misalignment %s | FileCheck %s

declare i64 @unknown()

; CHECK-LABEL: define void @addresses
; CHECK: ptr %packed, align 1
; CHECK: ptr %shifted, align 4
; CHECK: ptr %believed, align 16
define void @addresses(ptr %a, ptr "vkk.role"="service" %service) {
  %i = call i64 @unknown()
  %packed = getelementptr [5 x i8], ptr %a, i64 %i
  store i32 1, ptr %packed, align 4
  %next = add i64 %i, 1
  %shifted = getelementptr float, ptr %a, i64 %next
  store float 1.0, ptr %shifted, align 16
  %believed = getelementptr float, ptr %a, i64 %i
  store float 1.0, ptr %believed, align 16
  ret void
}
