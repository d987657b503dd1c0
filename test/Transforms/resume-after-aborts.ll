; RUN: vkkc-opt -passes=resume-after-aborts %s | FileCheck %s

declare void @abort() noreturn
declare void @other() noreturn

; CHECK-LABEL: @goes_on
; CHECK: call void @abort()
; CHECK-NEXT: br label %passed
define void @goes_on(i1 %bad) {
  br i1 %bad, label %failed, label %passed
failed:
  call void @abort() noreturn
  unreachable
passed:
  ret void
}

; CHECK-LABEL: @not_an_abort
; CHECK-NEXT: call void @other()
; CHECK-NEXT: unreachable
define void @not_an_abort() {
  call void @other()
  unreachable
}
