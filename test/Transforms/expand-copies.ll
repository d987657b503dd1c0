; RUN: vkkc-opt -passes=expand-copies %s | FileCheck %s

; CHECK-LABEL: @seven_bytes
; CHECK: load i32
; CHECK: load i16
; CHECK: load i8
; CHECK: store i32
; CHECK: store i16
; CHECK: store i8
define void @seven_bytes(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 7, i1 false)
  ret void
}

; CHECK-LABEL: @any_length
; CHECK: phi i32
; CHECK: store i32 16843009
; CHECK: phi i32
; CHECK: store i8 1
define void @any_length(ptr %to, i64 %n) {
  call void @llvm.memset.p0.i64(ptr align 4 %to, i8 1, i64 %n, i1 false)
  ret void
}
