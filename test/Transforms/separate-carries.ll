; RUN: vkkc-opt -passes=separate-carries %s | FileCheck %s

; CHECK-LABEL: define i1 @carries
; CHECK: [[ROOM:%.*]] = xor i32 %b, -1
; CHECK-NEXT: icmp ugt i32 %a, [[ROOM]]
define i1 @carries(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %test = icmp ult i32 %sum, %a
  ret i1 %test
}

; CHECK-LABEL: define i1 @fits
; CHECK: [[ROOM:%.*]] = xor i64 %a, -1
; CHECK-NEXT: icmp ule i64 %b, [[ROOM]]
define i1 @fits(i64 %a, i64 %b) {
  %sum = add i64 %a, %b
  %test = icmp ule i64 %b, %sum
  ret i1 %test
}

; CHECK-LABEL: define i1 @constant
; CHECK: icmp ugt i32 %a, -6
define i1 @constant(i32 %a) {
  %sum = add i32 %a, 5
  %test = icmp ult i32 %sum, 5
  ret i1 %test
}

; This differs from a carry where %b is 0.
; CHECK-LABEL: define i1 @not_above
; CHECK: icmp ule i32 %sum, %a
define i1 @not_above(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %test = icmp ule i32 %sum, %a
  ret i1 %test
}

; CHECK-LABEL: define i1 @signed
; CHECK: icmp slt i32 %sum, %a
define i1 @signed(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %test = icmp slt i32 %sum, %a
  ret i1 %test
}
