; RUN: vkkc-opt -passes=hide-narrow-loads %s | FileCheck %s

; CHECK-LABEL: define void @kernel
; CHECK: [[HIDDEN:%.+]] = add i32 %word,
; CHECK-NEXT: sub i32 0, [[HIDDEN]]
; CHECK-NEXT: uitofp i32 %word
; CHECK-NOT: call {{.*}}launch_value
define void @kernel(ptr %a, ptr %service) {
  %byte = load i8, ptr %a
  %word = zext i8 %byte to i32
  %negated = sub i32 0, %word
  %real = uitofp i32 %word to float
  %short = load i16, ptr %a
  %only_converted = zext i16 %short to i32
  %other = uitofp i32 %only_converted to float
  ret void
}
