; RUN: vkkc-opt -passes=index-accesses,verify %s | FileCheck %s

@tile = internal global [4 x <4 x float>] undef #0

; CHECK-LABEL: define void @kernel
; CHECK: getelementptr [0 x i32], ptr %a, i32 0, i32 0
; CHECK: [[ELEMENT:%.+]] = add i32 %i, 1
; CHECK: getelementptr [4 x <4 x float>], ptr @tile, i32 0, i32 [[ELEMENT]], i32 2
; CHECK: [[BYTE:%.+]] = trunc i32 7 to i8
; CHECK: store i8 [[BYTE]]
define void @kernel(ptr %a, ptr %service) {
  %i = load i32, ptr %a
  %lane = getelementptr [16 x i8], ptr @tile, i32 %i, i64 24
  store float 1.0, ptr %lane
  store i8 7, ptr %a
  ret void
}

attributes #0 = { "vkk.shared" }
