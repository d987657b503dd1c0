; RUN: vkkc-opt -passes=index-accesses,structurize,touch-buffers-first %s | FileCheck %s

; CHECK-LABEL: define void @kernel
; CHECK-NEXT: entry:
; CHECK-NEXT: [[START:%.+]] = getelementptr [0 x i32], ptr %late
; CHECK-NEXT: [[LENGTH:%.+]] = call i32 @vkk.buffer_length(ptr [[START]])
; CHECK-NEXT: icmp eq i32 [[LENGTH]], -1
define void @kernel(ptr %early, ptr %late, ptr %service) {
entry:
  store i32 0, ptr %early
  br label %loop
loop:
  store i32 1, ptr %early
  %x = load i32, ptr %late
  %again = icmp eq i32 %x, 0
  br i1 %again, label %loop, label %exit
exit:
  store i32 2, ptr %late
  ret void
}
