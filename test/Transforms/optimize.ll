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

; What is loaded for the next iteration stays in this one.
; CHECK-LABEL: define float @prefetch
; CHECK: load float
; CHECK: phi float
; CHECK: call void @vkk.barrier
; CHECK: load float
define float @prefetch(ptr %a, i32 %count) convergent {
entry:
  %first = load float, ptr %a
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %after, %loop ]
  %now = phi float [ %first, %entry ], [ %next, %loop ]
  %total = phi float [ 0.0, %entry ], [ %sum, %loop ]
  call void @vkk.barrier()
  %next = load float, ptr %a
  %sum = fadd float %total, %now
  %after = add i32 %i, 1
  %more = icmp ult i32 %after, %count
  br i1 %more, label %loop, label %done
done:
  ret float %sum
}
