; RUN: not vkkc-opt -expect=lowered %s 2>&1 | FileCheck %s

; CHECK: error: internal error: not lowered after the passes: %sum = add i33
; CHECK-NEXT: This is a bug in vkkc{{.*}}report it
define void @kernel(ptr "vkk.role"="service" %service) {
  %sum = add i33 1, 2
  ret void
}
