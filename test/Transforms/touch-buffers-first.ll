; RUN: vkkc-opt -passes=index-accesses,structurize,touch-buffers-first %s | FileCheck %s

; CHECK-LABEL: define void @kernel
; CHECK-NEXT: entry:
; CHECK-NEXT: [[START:%.+]] = getelementptr [0 x i32], ptr %late
; CHECK-NEXT: [[LENGTH:%.+]] = call i32 @vkk.buffer_length(ptr [[START]])
; CHECK-NEXT: [[IS_LAVAPIPE:%.+]] = call i32 @vkk.spec_constant(i32 60002)
; CHECK-NEXT: [[SWITCHED:%.+]] = mul i32 [[LENGTH]], [[IS_LAVAPIPE]]
; CHECK-NEXT: icmp eq i32 [[SWITCHED]], -1
define void @kernel(ptr %early, ptr %late, ptr "vkk.role"="service" %service) {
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

; CHECK-LABEL: define void @ends_with_its_loop
; CHECK-NOT: call {{.*}}buffer_length
define void @ends_with_its_loop(ptr %a, ptr "vkk.role"="service" %service) {
entry:
  br label %loop
loop:
  %x = load i32, ptr %a
  store i32 1, ptr %a
  %again = icmp eq i32 %x, 0
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
