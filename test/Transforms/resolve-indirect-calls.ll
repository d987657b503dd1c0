; RUN: vkkc-opt -passes=resolve-indirect-calls %s | FileCheck %s

declare i32 @first()
declare i32 @second()
@table = internal constant [2 x ptr] [ptr @first, ptr @second]

; CHECK-LABEL: define i32 @through_a_table
; CHECK: icmp eq ptr %f, @first
; CHECK: call i32 @first()
; CHECK: call i32 @second()
; CHECK-NOT: vkk.report
define i32 @through_a_table(i64 %i) {
  %slot = getelementptr [2 x ptr], ptr @table, i64 0, i64 %i
  %f = load ptr, ptr %slot
  %y = call i32 %f()
  ret i32 %y
}

; CHECK-LABEL: define i32 @unknown
; CHECK-NEXT: call i32 %f()
define i32 @unknown(ptr %f) {
  %y = call i32 %f()
  ret i32 %y
}
