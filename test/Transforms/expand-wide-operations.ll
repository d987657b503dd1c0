; RUN: vkkc-opt -passes=expand-wide-operations %s | FileCheck %s
; RUN: vkkc-opt -passes=expand-wide-operations -native %s | FileCheck %s --check-prefix=NATIVE

; CHECK-LABEL: @quotient
; CHECK: udiv i32
; CHECK-NOT: udiv i64
; NATIVE-LABEL: @quotient
; NATIVE-NOT: udiv i64
define i64 @quotient(i64 %a, i64 %b) {
  %q = udiv i64 %a, %b
  ret i64 %q
}

; CHECK-LABEL: @by_ten
; CHECK-NOT: udiv
; CHECK: mul i128
; NATIVE-LABEL: @by_ten
; NATIVE-NOT: udiv
; NATIVE: mul i128
define i64 @by_ten(i64 %a) {
  %q = udiv i64 %a, 10
  ret i64 %q
}

; CHECK-LABEL: @to_double
; CHECK-COUNT-2: uitofp i32
define double @to_double(i64 %a) {
  %x = uitofp i64 %a to double
  ret double %x
}
