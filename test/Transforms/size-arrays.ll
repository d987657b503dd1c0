; RUN: vkkc-opt -passes=size-arrays %s | FileCheck %s

declare void @vkk.use_only(ptr, i32, i32, i32)
declare !vkk.host_value !0 i32 @vkk.pipeline_value.0()
!vkk.host_values = !{!0}
!0 = !{!"value", !"given"}

; CHECK-LABEL: define void @known_to_the_host
; CHECK-NEXT: alloca [64 x float], align 4, !vkk.bytes [[BYTES:![0-9]+]]
; CHECK-NOT: vkk.report
define void @known_to_the_host(i32 %given) {
  %array = alloca [64 x float]
  %n = call i32 @vkk.pipeline_value.0()
  call void @vkk.use_only(ptr %array, i32 %n, i32 64, i32 4)
  ret void
}

; CHECK-LABEL: define void @known_only_at_run_time
; CHECK-NEXT: alloca [64 x float], align 4{{$}}
; CHECK-NEXT: icmp ugt i32 %n, 64
; CHECK: vkk.report
define void @known_only_at_run_time(i32 %n) {
  %array = alloca [64 x float]
  call void @vkk.use_only(ptr %array, i32 %n, i32 64, i32 4)
  ret void
}
; CHECK: !{!"mul", 
