; RUN: vkkc-opt -passes=hide-signed-shifts %s | FileCheck %s

; CHECK: [[X:%.+]] = xor i64 %x,
; CHECK-NEXT: shl i64 [[X]], 31
; CHECK-NEXT: %first = mul i64 %x, 65536
; CHECK: [[FIRST:%.+]] = xor i64 %first,
; CHECK-NEXT: shl i64 [[FIRST]], 15
; CHECK: [[X:%.+]] = xor i64 %x,
; CHECK-NEXT: shl i64 [[X]], %by
; CHECK-NOT: call {{.*}}launch_value
define void @kernel(i32 %word, i64 %by) {
  %x = sext i32 %word to i64
  %at_once = shl i64 %x, 31
  %first = mul i64 %x, 65536
  %second = shl i64 %first, 15
  %by_variable = shl i64 %x, %by
  %offset = shl i64 %x, 2
  %unsigned = zext i32 %word to i64
  %never_negative = shl i64 %unsigned, 31
  ret void
}
