; RUN: vkkc-opt -passes=place-constants %s | FileCheck %s

@small = internal constant [64 x i32] zeroinitializer
@large = internal constant [65 x i32] zeroinitializer
@signaling = internal constant [2 x i32] [i32 0, i32 u0x7F800001]

; CHECK-LABEL: define void @kernel
; CHECK: load i32, ptr @small
; CHECK: constants_offset
; CHECK: [[MOVED:%.+]] = getelementptr [16 x i8], ptr %service
; CHECK: load i32, ptr [[MOVED]]
define void @kernel(ptr "vkk.role"="service" %service) {
  %a = load i32, ptr @small
  %b = load i32, ptr @large
  ret void
}

; CHECK-LABEL: define void @reads_float
; CHECK: [[MOVED:%.+]] = getelementptr [16 x i8], ptr %service
; CHECK: load float, ptr [[MOVED]]
define void @reads_float(ptr "vkk.role"="service" %service) {
  %a = load float, ptr @signaling
  ret void
}

; CHECK-LABEL: define void @reads_integer
; CHECK: load i32, ptr @signaling
define void @reads_integer(ptr "vkk.role"="service" %service) {
  %a = load i32, ptr @signaling
  ret void
}
