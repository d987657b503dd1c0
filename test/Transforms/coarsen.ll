; RUN: vkkc-opt -passes=coarsen %s | FileCheck %s

declare i32 @vkk.input(i32, i32)

; All four loads come before any store, the opening test is made for all four, and what they share
; is loaded once.
; CHECK-LABEL: define void @scale
; CHECK: %copy = phi
; CHECK-COUNT-3: or i1
; CHECK-NEXT: br i1 {{.*}}, label %in_turn
; CHECK: load float, ptr %factor
; CHECK-NOT: {{load|store}}
; CHECK-COUNT-4: load float
; CHECK-COUNT-4: store float
; CHECK-NOT: {{load|store}}
; CHECK: {{^}}}
define void @scale(ptr %a, ptr %factor, ptr "vkk.role"="service" %service) {
  %i = call i32 @vkk.input(i32 0, i32 0)
  %past = icmp uge i32 %i, 1000
  br i1 %past, label %stop, label %work
stop:
  ret void
work:
  %by = load float, ptr %factor
  %at = getelementptr [4 x i8], ptr %a, i32 %i
  %x = load float, ptr %at
  %y = fmul float %x, %by
  store float %y, ptr %at
  ret void
}

; The copies would leave this loop at different times, so nothing is gained.
; CHECK-LABEL: define void @chase
; CHECK-NOT: in_turn
define void @chase(ptr %a, ptr "vkk.role"="service" %service) {
entry:
  %i = call i32 @vkk.input(i32 0, i32 0)
  br label %loop
loop:
  %node = phi i32 [ %i, %entry ], [ %next, %loop ]
  %at = getelementptr [4 x i8], ptr %a, i32 %node
  %next = load i32, ptr %at
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  store i32 1, ptr %at
  ret void
}
