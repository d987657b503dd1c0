; With constant operands an expansion folds to its answer.
; RUN: vkkc-opt -passes=expand-intrinsics,simplify-lowered %s | FileCheck %s

; CHECK-LABEL: define void @answers
; CHECK-NEXT: store volatile i32 2018915346
; CHECK-NEXT: store volatile i32 -1073741824
; CHECK-NEXT: store volatile i64 23
; CHECK-NEXT: store volatile i8 3
; CHECK-NEXT: store volatile i8 -128
; CHECK-NEXT: store volatile i16 -32768
; CHECK-NEXT: store volatile i1 true
; CHECK-NEXT: store volatile i1 false
define void @answers(ptr %out) {
  %swapped = call i32 @llvm.bswap.i32(i32 305419896)
  store volatile i32 %swapped, ptr %out
  %rotated = call i32 @llvm.fshr.i32(i32 -2147483647, i32 -2147483647, i32 33)
  store volatile i32 %rotated, ptr %out
  %leading = call i64 @llvm.ctlz.i64(i64 1099511627776, i1 false)
  store volatile i64 %leading, ptr %out
  %narrow = call i8 @llvm.ctlz.i8(i8 16, i1 false)
  store volatile i8 %narrow, ptr %out
  %saturated = call i8 @llvm.ssub.sat.i8(i8 -100, i8 100)
  store volatile i8 %saturated, ptr %out
  %reversed = call i16 @llvm.bitreverse.i16(i16 1)
  store volatile i16 %reversed, ptr %out
  %finite = call i1 @llvm.is.fpclass.f32(float -1.0, i32 504)
  store volatile i1 %finite, ptr %out
  %positive = call i1 @llvm.is.fpclass.f32(float -1.0, i32 256)
  store volatile i1 %positive, ptr %out
  ret void
}

; CHECK-LABEL: define i32 @native
; CHECK-NEXT: @llvm.ctpop.i32
define i32 @native(i32 %x) {
  %count = call i32 @llvm.ctpop.i32(i32 %x)
  ret i32 %count
}
