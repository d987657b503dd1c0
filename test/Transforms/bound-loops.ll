; RUN: vkkc-opt -passes=bound-loops %s | FileCheck %s

declare void @vkk.barrier()

; The exit that leads to the barrier is the one that is forced.
; CHECK-LABEL: define void @by_a_switch
; CHECK: fault_offset
; CHECK: [[SPENT:%.+]] = icmp uge i32 {{.*}}, 1048576
; CHECK: [[CHOICE:%.+]] = select i1 {{%.+}}, i32 7, i32 %value
; CHECK-NEXT: switch i32 [[CHOICE]]
define void @by_a_switch(ptr %a, ptr "vkk.role"="service" %service) {
  br label %loop
loop:
  %value = load i32, ptr %a
  switch i32 %value, label %loop [i32 3, label %early
                                  i32 7, label %meet]
early:
  ret void
meet:
  call void @vkk.barrier()
  ret void
}

; CHECK-LABEL: define void @constant_count
; CHECK-NOT: fault_offset
; CHECK: ret void
define void @constant_count(ptr %a, ptr "vkk.role"="service" %service) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 16
  br i1 %more, label %loop, label %done
done:
  ret void
}
