; RUN: vkkc-opt -passes=hide-signaling-nans %s | FileCheck %s

; CHECK: [[BITS:%.+]] = xor i32 2139095041,
; CHECK-NEXT: [[NAN:%.+]] = bitcast i32 [[BITS]] to float
; CHECK: [[PAIR:%.+]] = insertelement <2 x float> <float 1.0{{.*}}>, float %
; CHECK-NEXT: store float [[NAN]]
; CHECK-NEXT: store <2 x float> [[PAIR]]
; CHECK-NEXT: store float 0x7FF8000000000000
define void @kernel(ptr %out, ptr "vkk.role"="service" %service) {
  store float 0x7FF0000020000000, ptr %out
  store <2 x float> <float 1.0, float 0x7FF0000020000000>, ptr %out
  store float 0x7FF8000000000000, ptr %out
  ret void
}
