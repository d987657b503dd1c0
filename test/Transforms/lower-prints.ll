; RUN: vkkc-opt -passes=lower-prints %s | FileCheck %s

declare i32 @printf(ptr, ...)
@format = internal constant [6 x i8] c"%d %f\00"

; The record is its number, the int and the float, which stays a float.
; CHECK-LABEL: define void @kernel
; CHECK: [[BITS:%.+]] = bitcast float {{.*}} to i32
; CHECK: @vkk.atomic.i32(ptr {{.*}}, i32 0, i32 0, i32 2, i32 3, i32 0)
; CHECK: store i32 1,
; CHECK: store i32
; CHECK: store i32
; CHECK-NOT: call {{.*}} @printf
define void @kernel(ptr %in, ptr "vkk.role"="service" %service) {
  %x = load float, ptr %in
  %promoted = fpext float %x to double
  call i32 (ptr, ...) @printf(ptr @format, i32 7, double %promoted)
  ret void
}
