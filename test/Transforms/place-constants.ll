; RUN: vkkc-opt -passes=place-constants %s | FileCheck %s

@small = internal constant [64 x i32] zeroinitializer
@large = internal constant [65 x i32] zeroinitializer

; CHECK-LABEL: define void @kernel
; CHECK: load i32, ptr @small
; CHECK: constants_offset
; CHECK: [[MOVED:%.+]] = getelementptr [16 x i8], ptr %service
; CHECK: load i32, ptr [[MOVED]]
define void @kernel(ptr %service) {
  %a = load i32, ptr @small
  %b = load i32, ptr @large
  ret void
}
