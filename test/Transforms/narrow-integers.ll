; RUN: vkkc-opt -passes=narrow-integers %s | FileCheck %s

; CHECK-LABEL: @arithmetic
; CHECK: add i32
; CHECK-NEXT: sext
; CHECK: mul i32
; CHECK-NEXT: zext
; CHECK: xor i64
define i64 @arithmetic(i64 %a, i64 %b) {
  %signed = add nsw i64 %a, %b
  %unsigned = mul i64 %signed, %b
  %bits = xor i64 %unsigned, %a
  ret i64 %bits
}
