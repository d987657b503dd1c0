; RUN: vkkc-opt -passes=hide-bit-indices %s | FileCheck %s

; CHECK-LABEL: define void @kernel
; CHECK: [[ZERO:%.+]] = call i32 @vkk.launch_value.0()
; CHECK-NEXT: [[THREE:%.+]] = add i32 3, [[ZERO]]
; CHECK-NEXT: [[MASK:%.+]] = sub i32 0, %bit
; CHECK-NEXT: and i32 [[MASK]], [[THREE]]
; CHECK: [[HIDDEN:%.+]] = add i32 %bit,
; CHECK-NEXT: %first_two = getelementptr [4 x i8], ptr %own, i32 [[HIDDEN]]
; CHECK-NOT: call {{.*}}launch_value
define void @kernel(ptr %a, ptr %service) {
  %own = alloca [6 x i32]
  %x = load i32, ptr %a
  %bit = and i32 %x, 1
  %row = mul i32 %bit, 3
  %chosen = getelementptr [4 x i8], ptr %own, i32 %row, i64 0
  store i32 1, ptr %chosen
  %first_two = getelementptr [4 x i8], ptr %own, i32 %bit, i64 0
  store i32 4, ptr %first_two
  %any = getelementptr [4 x i8], ptr %own, i32 %x, i64 0
  store i32 2, ptr %any
  %in_buffer = getelementptr [4 x i8], ptr %a, i32 %bit, i64 0
  store i32 3, ptr %in_buffer
  ret void
}
