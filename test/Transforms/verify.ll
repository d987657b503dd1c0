; RUN: not vkkc-opt -passes=verify %s 2>&1 | FileCheck %s

; CHECK: error: internal error: not lowered: %sum = add i33
; CHECK-NEXT: This is a bug in vkkc{{.*}}report it
define void @kernel(ptr %service) {
  %sum = add i33 1, 2
  ret void
}
