; RUN: vkkc-opt -passes=guard-divisions %s | FileCheck %s
; RUN: vkkc-opt -passes=guard-divisions -check %s | FileCheck %s --check-prefix=REPORT

; CHECK-LABEL: @signed_quotient
; CHECK: [[SPECIAL:%.+]] = icmp ule i32 {{.*}}, 1
; CHECK: [[SAFE:%.+]] = select i1 [[SPECIAL]], i32 1, i32 %b
; CHECK: sdiv i32 %a, [[SAFE]]
; CHECK: mul i32 %a, %b
; REPORT-LABEL: @signed_quotient
; REPORT: icmp eq i32 %b, 0
; REPORT: call void @vkk.report
define i32 @signed_quotient(i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  ret i32 %q
}

; CHECK-LABEL: @by_constant
; CHECK-NEXT: %q = urem i32 %a, 7
; CHECK-NEXT: ret
define i32 @by_constant(i32 %a) {
  %q = urem i32 %a, 7
  ret i32 %q
}
; REPORT: "vkk.message"="integer division by zero"
