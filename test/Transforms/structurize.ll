; RUN: vkkc-opt -passes=make-reducible,structurize %s | FileCheck %s

declare void @vkk.barrier()
declare i1 @test(i32)

; CHECK-LABEL: define void @diamond
; CHECK: @vkk.selection_merge
; CHECK-NOT: switch_merge
; CHECK: call void @vkk.barrier
; CHECK-NOT: call void @vkk.barrier
define void @diamond(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call i1 @test(i32 1)
  br label %join
right:
  call i1 @test(i32 2)
  br label %join
join:
  call void @vkk.barrier()
  ret void
}

; CHECK-LABEL: define void @out_of_two_loops
; CHECK-COUNT-2: @vkk.loop_merge
; CHECK: %selector{{.*}} = phi i32
; CHECK: icmp ule i32 %selector
define void @out_of_two_loops() {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %leave = call i1 @test(i32 1)
  br i1 %leave, label %exit, label %step
step:
  %again = call i1 @test(i32 2)
  br i1 %again, label %inner, label %next
next:
  %more = call i1 @test(i32 3)
  br i1 %more, label %outer, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @tested_at_the_end
; CHECK-NOT: selection_merge
; CHECK: {{^}}continue:
; CHECK-NEXT: br i1 %more, label %[[LOOP:.+]], label %exit
define void @tested_at_the_end() {
entry:
  br label %again
again:
  %i = phi i32 [ 0, %entry ], [ %next, %again ]
  %next = add i32 %i, 1
  %more = call i1 @test(i32 %i)
  br i1 %more, label %again, label %done
done:
  call i1 @test(i32 %i)
  ret void
}

; CHECK-LABEL: define void @with_barrier
; CHECK: {{^}}continue:
; CHECK-NEXT: br label
define void @with_barrier() {
entry:
  br label %again
again:
  call void @vkk.barrier()
  %more = call i1 @test(i32 1)
  br i1 %more, label %again, label %done
done:
  ret void
}

; A second way back must not pass the test.
; CHECK-LABEL: define void @way_round_the_test
; CHECK: {{^}}continue:
; CHECK-NEXT: br label
define void @way_round_the_test() {
entry:
  br label %again
again:
  %skip = call i1 @test(i32 1)
  br i1 %skip, label %again, label %rest
rest:
  %more = call i1 @test(i32 2)
  br i1 %more, label %again, label %done
done:
  ret void
}

; CHECK-LABEL: define void @two_entries
; CHECK: @vkk.loop_merge
; CHECK-DAG: @test(i32 1)
; CHECK-DAG: @test(i32 2)
; CHECK-NOT: call i1 @test
define void @two_entries(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  %x = call i1 @test(i32 1)
  br i1 %x, label %b, label %exit
b:
  %y = call i1 @test(i32 2)
  br i1 %y, label %a, label %exit
exit:
  ret void
}

; CHECK-LABEL: define void @straight
; CHECK-NEXT: ret void
define void @straight() {
  ret void
}
