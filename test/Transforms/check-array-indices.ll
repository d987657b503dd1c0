; RUN: vkkc-opt -passes=check-array-indices %s | FileCheck %s

; CHECK-LABEL: @subscript
; CHECK-NEXT: call void @vkk.check_index(i64 %i, i64 4)
define i32 @subscript(ptr %a, i64 %i) {
  %p = getelementptr inbounds [4 x i32], ptr %a, i64 0, i64 %i
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: @one_past_the_end
; CHECK-NEXT: getelementptr
define ptr @one_past_the_end(ptr %a) {
  %p = getelementptr inbounds [4 x i32], ptr %a, i64 0, i64 4
  ret ptr %p
}
