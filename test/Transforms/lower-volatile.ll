; RUN: vkkc-opt -passes=lower-volatile %s | FileCheck %s

; CHECK-LABEL: define void @kernel
; CHECK: @vkk.atomic.i32(ptr %a, i32 11,
; CHECK: store volatile float {{.*}}, ptr %own
; CHECK: store float
define void @kernel(ptr %a, ptr "vkk.role"="service" %service) {
  %own = alloca float
  %x = load volatile float, ptr %a
  store volatile float %x, ptr %own
  store float %x, ptr %a
  ret void
}
