; RUN: vkkc-opt -passes=hide-wide-choices %s | FileCheck %s

; CHECK-LABEL: define void @kernel
; CHECK: [[HIDDEN:%.+]] = xor i1 %less,
; CHECK-NEXT: %saturated = select i1 [[HIDDEN]],
; CHECK-NEXT: %smaller = select i1 %less,
define void @kernel(ptr %a, ptr "vkk.role"="service" %service) {
  %x = load i64, ptr %a
  %less = icmp ult i64 %x, 7
  %difference = sub i64 %x, 7
  %saturated = select i1 %less, i64 0, i64 %difference
  %smaller = select i1 %less, i64 %x, i64 7
  ret void
}
