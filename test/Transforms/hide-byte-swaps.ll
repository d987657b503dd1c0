; RUN: vkkc-opt -passes=hide-byte-swaps %s | FileCheck %s

; CHECK-LABEL: define i32 @shifts
; CHECK: [[HIGH:%.+]] = xor i32 %high,
; CHECK-NEXT: or i32 [[HIGH]], %low
define i32 @shifts(i32 %x) {
  %up = shl i32 %x, 8
  %high = and i32 %up, 65280
  %low = lshr i32 %x, 8
  %both = or i32 %high, %low
  ret i32 %both
}

; CHECK-LABEL: define i32 @once_unrolled
; CHECK: [[SO_FAR:%.+]] = xor i32 %so_far,
; CHECK-NEXT: or i32 [[SO_FAR]], %placed
define i32 @once_unrolled(i32 %byte, i32 %by, ptr %from) {
  %so_far = load i32, ptr %from
  %placed = shl i32 %byte, %by
  %both = or i32 %so_far, %placed
  ret i32 %both
}

; CHECK-LABEL: define i16 @intrinsic
; CHECK: [[X:%.+]] = xor i16 %x,
; CHECK-NEXT: @llvm.fshl.i16(i16 [[X]], i16 %x, i16 8)
define i16 @intrinsic(i16 %x) {
  %swapped = call i16 @llvm.bswap.i16(i16 %x)
  ret i16 %swapped
}

; CHECK-LABEL: define i32 @left_alone
; CHECK-NOT: call {{.*}}launch_value
define i32 @left_alone(i32 %x, i32 %lane) {
  %swapped = call i32 @llvm.bswap.i32(i32 %x)
  %rotated = call i32 @llvm.fshl.i32(i32 %swapped, i32 %swapped, i32 8)
  %row = shl i32 %rotated, 8
  %index = or i32 %row, %lane
  ret i32 %index
}
