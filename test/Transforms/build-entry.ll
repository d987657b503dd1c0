; RUN: vkkc-opt -passes=build-entry,clean-up %s | FileCheck %s

; CHECK-LABEL: define void @entry.scale(
; CHECK-SAME: ptr "vkk.argument"="1" "vkk.role"="argument" %x, ptr noalias "vkk.role"="service"
; CHECK: [[WORD:%.+]] = call i32 @vkk.parameter(i32 0, i1 false)
; CHECK: [[FACTOR:%.+]] = bitcast i32 [[WORD]] to float
; CHECK: @vkk.launch_value.{{[0-9]+}}() ; ["div",["byte_offset","x"],4]
; CHECK: [[FIRST:%.+]] = getelementptr inbounds [4 x i8], ptr %x
; CHECK: call void @scale(float [[FACTOR]], ptr [[FIRST]])
define void @scale(float %factor, ptr %x) {
  store float %factor, ptr %x
  ret void
}
