; RUN: vkkc-opt -passes=choose-matrix-scope %s | FileCheck %s

declare i1 @vkk.has_workgroup_matrices()

; CHECK-LABEL: define void @kernel
; CHECK-NOT: {{call|store i32 1}}
; CHECK: store i32 2
define void @kernel(ptr %a, ptr "vkk.role"="service" %service) {
  %has = call i1 @vkk.has_workgroup_matrices()
  %lacks = xor i1 %has, true
  br i1 %lacks, label %portable, label %large
large:
  store i32 1, ptr %a
  ret void
portable:
  store i32 2, ptr %a
  ret void
}
