; RUN: vkkc-opt -passes=legalize-integers,simplify-lowered %s | FileCheck %s
; RUN: vkkc-opt -passes=legalize-integers,simplify-lowered -native %s | FileCheck %s --check-prefix=NATIVE

; CHECK-LABEL: define i32 @high_half
; CHECK-NEXT: @vkk.multiply_high(i32 %a, i32 %b)
; CHECK-NEXT: ret
; NATIVE-LABEL: define i32 @high_half
; NATIVE: mul i64
define i32 @high_half(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %product = mul i64 %x, %y
  %high = lshr i64 %product, 32
  %word = trunc i64 %high to i32
  ret i32 %word
}

; CHECK-LABEL: define i32 @three_bits
; CHECK-NOT: i3{{ }}
; CHECK: shl i32 {{.*}}, 29
; CHECK-NEXT: ashr i32 {{.*}}, 29
define i32 @three_bits(i32 %a) {
  %narrow = trunc i32 %a to i3
  %sum = add i3 %narrow, 1
  %wide = sext i3 %sum to i32
  ret i32 %wide
}

; CHECK-LABEL: define i32 @remainder
; CHECK-NEXT: sdiv
; CHECK-NEXT: mul
; CHECK-NEXT: sub
define i32 @remainder(i32 %a, i32 %b) {
  %r = srem i32 %a, %b
  ret i32 %r
}
