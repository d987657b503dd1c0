; RUN: vkkc-opt -passes=assign-parameters %s | FileCheck %s

declare i32 @"vkk.launch_value.['global_size',0]"()
declare i32 @"vkk.launch_value.['global_size',1]"()
declare i32 @"vkk.pipeline_value.['local_size',2]"()
declare i32 @vkk.parameter(i32, i1)

; CHECK-LABEL: define void @kernel
; CHECK-NEXT: @vkk.parameter(i32 0, i1 false)
; CHECK-NEXT: @vkk.parameter(i32 4, i1 false)
; CHECK-NEXT: @vkk.parameter(i32 0, i1 false)
; CHECK-NEXT: @vkk.spec_constant(i32 2)
; CHECK-NEXT: [[SPILL:%.+]] = call i32 @vkk.parameter(i32 8, i1 false)
; CHECK-NEXT: getelementptr [16 x i8], ptr %service, i32 [[SPILL]], i64 20
; CHECK-NEXT: load i32
define void @kernel(ptr %service) {
  call i32 @"vkk.launch_value.['global_size',0]"()
  call i32 @"vkk.launch_value.['global_size',1]"()
  call i32 @"vkk.launch_value.['global_size',0]"()
  call i32 @"vkk.pipeline_value.['local_size',2]"()
  call i32 @vkk.parameter(i32 20, i1 true)
  ret void
}
