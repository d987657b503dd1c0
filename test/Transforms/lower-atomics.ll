; RUN: vkkc-opt -passes=lower-atomics %s | FileCheck %s
; RUN: vkkc-opt -passes=lower-atomics -native %s | FileCheck %s --check-prefix=NATIVE

declare float @vkk.atomic.f32(ptr, i32, i32, i32, float, float)

; CHECK-LABEL: define void @add
; CHECK: [[EXPECTED:%.+]] = phi i32
; CHECK: fadd float
; CHECK: [[SEEN:%.+]] = call i32 @vkk.atomic.i32(ptr %a, i32 14,
; CHECK: icmp eq i32 [[SEEN]], [[EXPECTED]]
; NATIVE-LABEL: define void @add
; NATIVE-NEXT: call float @vkk.atomic.f32(ptr %a, i32 0,
define void @add(ptr %a, ptr "vkk.role"="service" %service) {
  call float @vkk.atomic.f32(ptr %a, i32 0, i32 0, i32 2, float 1.0, float 0.0)
  ret void
}

; CHECK-LABEL: define void @private
; CHECK: load float
; CHECK-NEXT: fadd
; CHECK-NEXT: store float
define void @private(ptr "vkk.role"="service" %service) {
  %own = alloca float
  call float @vkk.atomic.f32(ptr %own, i32 0, i32 0, i32 2, float 1.0, float 0.0)
  ret void
}
