; RUN: vkkc-opt -passes=index-accesses -expect=lowered %s | FileCheck %s

@tile = internal global [4 x <4 x float>] undef #0

; CHECK-LABEL: define void @kernel
; CHECK: getelementptr [0 x i32], ptr %a, i32 0, i32 0
; CHECK: [[ELEMENT:%.+]] = add i32 %i, 1
; CHECK: getelementptr [4 x <4 x float>], ptr @tile, i32 0, i32 [[ELEMENT]], i32 2
; CHECK: [[BYTE:%.+]] = trunc i32 7 to i8
; CHECK: store i8 [[BYTE]]
define void @kernel(ptr %a, ptr "vkk.role"="service" %service) {
  %i = load i32, ptr %a
  %lane = getelementptr [16 x i8], ptr @tile, i32 %i, i64 24
  store float 1.0, ptr %lane
  store i8 7, ptr %a
  ret void
}

; A lane that may be 4 or more carries into the element.
; CHECK-LABEL: define void @lanes
; CHECK: [[ELEMENT:%.+]] = lshr i32 %first, 2
; CHECK-NEXT: [[LANE:%.+]] = and i32 %small, 3
; CHECK-NEXT: ptr @tile, i32 0, i32 [[ELEMENT]], i32 [[LANE]]
; CHECK: lshr i32 %carries, 2
define void @lanes(ptr %a, ptr "vkk.role"="service" %service) {
  %i = load i32, ptr %a
  %first = shl i32 %i, 2
  %small = and i32 %i, 3
  %apart = add i32 %small, %first
  %one = getelementptr [4 x i8], ptr @tile, i32 %apart
  store float 1.0, ptr %one
  %large = and i32 %i, 7
  %carries = add i32 %large, %first
  %other = getelementptr [4 x i8], ptr @tile, i32 %carries
  store float 2.0, ptr %other
  ret void
}

attributes #0 = { "vkk.shared" }
