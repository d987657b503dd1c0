; RUN: vkkc-opt -passes=specialize-offsets %s | FileCheck %s

declare i32 @"vkk.launch_value.['div',['byte_offset','a'],4]"()
declare i32 @"vkk.launch_value.['div',['byte_offset','b'],4]"()
declare i32 @"vkk.launch_value.['div',['byte_offset','c'],4]"()

; CHECK-LABEL: define void @with_loop
; CHECK-NEXT: entry:
; CHECK-NEXT: pipeline_value.['equal',['or',['byte_offset','c'],['or',['byte_offset','a'],['byte_offset','b']]],0]
; CHECK: [[KNOWN:%.+]] = select i1 %{{.+}}, i32 0, i32 %in_a
; CHECK: phi i32 [ [[KNOWN]], %entry ]
define void @with_loop(ptr %a, ptr %b, ptr %c, ptr %service) {
entry:
  %in_a = call i32 @"vkk.launch_value.['div',['byte_offset','a'],4]"()
  %in_b = call i32 @"vkk.launch_value.['div',['byte_offset','b'],4]"()
  %in_c = call i32 @"vkk.launch_value.['div',['byte_offset','c'],4]"()
  br label %loop
loop:
  %i = phi i32 [ %in_a, %entry ], [ %next, %loop ]
  %next = add i32 %i, %in_b
  %more = icmp ult i32 %next, %in_c
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define void @without
; CHECK-NOT: select
; CHECK: ret void
define void @without(ptr %a, ptr %service) {
  %in_a = call i32 @"vkk.launch_value.['div',['byte_offset','a'],4]"()
  store i32 %in_a, ptr %a
  ret void
}
