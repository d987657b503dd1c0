; RUN: vkkc-opt -passes=lower-pointers,simplify-lowered %s | FileCheck %s

; A 64-bit index becomes a 32-bit count of elements, with its constant part kept apart.
; CHECK-LABEL: define void @indexed
; CHECK-NOT: i64 %
; CHECK: getelementptr [4 x i8], ptr %a, i32 %i, i64 12
define void @indexed(ptr %a, ptr "vkk.role"="service" %service) {
  %i = load i32, ptr %a
  %wide = sext i32 %i to i64
  %later = add i64 %wide, 3
  %p = getelementptr float, ptr %a, i64 %later
  store float 1.0, ptr %p
  ret void
}

; CHECK-LABEL: define void @chosen
; CHECK-NOT: select {{.*}} ptr
; CHECK: br i1
; CHECK: store i32 1, ptr %a
; CHECK: store i32 1, ptr %b
; CHECK-NOT: alias_id
define void @chosen(ptr %a, ptr %b, ptr "vkk.role"="service" %service) {
  %which = load i1, ptr %a
  %p = select i1 %which, ptr %a, ptr %b
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: define void @walk
; CHECK: [[AT:%.+]] = phi i32
; CHECK: getelementptr [4 x i8], ptr %a, i32 [[AT]]
define void @walk(ptr %a, ptr "vkk.role"="service" %service) {
entry:
  %end = getelementptr i32, ptr %a, i64 9
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %next, %loop ]
  store i32 0, ptr %p
  %next = getelementptr i32, ptr %p, i64 1
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: define void @compared
; CHECK: ["alias_id","a"]
; CHECK: ["alias_id","b"]
define void @compared(ptr %a, ptr %b, ptr "vkk.role"="service" %service) {
  %same = icmp eq ptr %a, %b
  store i1 %same, ptr %a
  ret void
}
