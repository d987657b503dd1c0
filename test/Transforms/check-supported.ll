; RUN: not vkkc-opt -passes=check-supported %s 2>&1 | FileCheck %s

declare void @elsewhere()
@counter = global i32 0

; CHECK: error: undefined function 'elsewhere'
; CHECK: error: mutable global variable 'counter'
define void @kernel() {
  call void @elsewhere()
  store i32 1, ptr @counter
  ret void
}
