; RUN: vkkc-opt -passes=choose-fault-handling,lower-faults %s | FileCheck %s

declare void @vkk.report(i64, i64)
declare void @vkk.barrier()

; CHECK-LABEL: define void @cooperating
; CHECK: fault_offset
; CHECK: @vkk.atomic.i32
; CHECK: call void @vkk.barrier
; CHECK: [[SOUND:%.+]] = icmp eq i32 {{.*}}, 0
; CHECK-NEXT: br i1 [[SOUND]]
; CHECK: store i32 5, ptr %a
; CHECK: fault_offset
define void @cooperating(ptr %a, ptr "vkk.role"="service" %service) {
  call void @vkk.report(i64 0, i64 0) "vkk.message"="oops"
  call void @vkk.barrier()
  store i32 5, ptr %a
  ret void
}

; CHECK-LABEL: define void @cannot_fault
; CHECK-NEXT: store i32 5, ptr %a
; CHECK-NEXT: ret void
define void @cannot_fault(ptr %a, ptr "vkk.role"="service" %service) {
  store i32 5, ptr %a
  ret void
}
