; RUN: vkkc-opt -passes=optimize %s | FileCheck %s

declare void @vkk.barrier()

; Two branches on one condition are not threaded through the barrier between them.
; CHECK-LABEL: define void @kernel
; CHECK: call void @vkk.barrier
; CHECK-NOT: call void @vkk.barrier
define void @kernel(ptr %a, i1 %c) convergent {
entry:
  br i1 %c, label %first, label %middle
first:
  store i32 1, ptr %a
  br label %middle
middle:
  call void @vkk.barrier()
  br i1 %c, label %second, label %exit
second:
  store i32 2, ptr %a
  br label %exit
exit:
  ret void
}
