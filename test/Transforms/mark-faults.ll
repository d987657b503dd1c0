; RUN: vkkc-opt -passes=mark-faults %s | FileCheck %s

declare void @vkk.fault(ptr)
declare void @vkk.barrier()
@text = internal constant [5 x i8] c"oops\00"

; CHECK-LABEL: define void @stops
; CHECK-NEXT: call void @vkk.report(i64 0, i64 0) [[MESSAGE:#[0-9]+]]
; CHECK-NEXT: ret void
define void @stops(ptr %x) {
  call void @vkk.fault(ptr @text)
  store i32 1, ptr %x
  ret void
}

; CHECK-LABEL: define void @reaches_its_barrier
; CHECK-NEXT: call void @vkk.report
; CHECK-NEXT: call void @vkk.barrier
define void @reaches_its_barrier() {
  call void @vkk.fault(ptr @text)
  call void @vkk.barrier()
  ret void
}
; CHECK: "vkk.message"="oops"
