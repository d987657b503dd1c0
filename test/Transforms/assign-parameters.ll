; RUN: vkkc-opt -passes=assign-parameters %s | FileCheck %s

declare !vkk.host_value !0 i32 @vkk.launch_value.0()
declare !vkk.host_value !1 i32 @vkk.launch_value.1()
declare !vkk.host_value !2 i32 @vkk.pipeline_value.2()
declare i32 @vkk.parameter(i32, i1)
!vkk.host_values = !{!0, !1, !2}
!0 = !{!"global_size", i64 0}
!1 = !{!"global_size", i64 1}
!2 = !{!"local_size", i64 2}

; CHECK-LABEL: define void @kernel
; CHECK-NEXT: @vkk.parameter(i32 0, i1 false)
; CHECK-NEXT: @vkk.parameter(i32 4, i1 false)
; CHECK-NEXT: @vkk.parameter(i32 0, i1 false)
; CHECK-NEXT: @vkk.spec_constant(i32 2)
; CHECK-NEXT: [[SPILL:%.+]] = call i32 @vkk.parameter(i32 8, i1 false)
; CHECK-NEXT: getelementptr [16 x i8], ptr %service, i32 [[SPILL]], i64 20
; CHECK-NEXT: load i32
define void @kernel(ptr "vkk.role"="service" %service) {
  call i32 @vkk.launch_value.0()
  call i32 @vkk.launch_value.1()
  call i32 @vkk.launch_value.0()
  call i32 @vkk.pipeline_value.2()
  call i32 @vkk.parameter(i32 20, i1 true)
  ret void
}
