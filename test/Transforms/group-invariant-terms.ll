; RUN: vkkc-opt -passes=group-invariant-terms %s | FileCheck %s

; CHECK-LABEL: loop:
; CHECK: [[FIXED:%.+]] = add i32 %offset, %row
; CHECK-NEXT: [[MOVING:%.+]] = add i32 [[FIXED]], %i
; CHECK-NEXT: [[INDEX:%.+]] = add i32 [[MOVING]], 3
; CHECK-NEXT: getelementptr [4 x i8], ptr %a, i32 [[INDEX]]
; CHECK: %next = add i32 %i, 1
define void @kernel(ptr %a, ptr %b, ptr "vkk.role"="service" %service) {
entry:
  %offset = load i32, ptr %a
  %row = load i32, ptr %b
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %shifted = add i32 %i, 3
  %within = add i32 %row, %shifted
  %index = add i32 %offset, %within
  %at = getelementptr [4 x i8], ptr %a, i32 %index
  store i32 0, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %done
done:
  ret void
}
