; RUN: vkkc-opt -passes=hide-narrow-values %s | FileCheck %s

; CHECK-LABEL: define void @kernel
; CHECK: [[SIGNED:%.+]] = sext i8 %byte to i32
; CHECK: [[HIDDEN_SIGNED:%.+]] = xor i32 [[SIGNED]],
; CHECK: [[HIDDEN:%.+]] = and i32 [[SIGNED]], %
; CHECK: %negated = sub i32 [[HIDDEN_SIGNED]], [[HIDDEN]]
; CHECK: uitofp i32 %word
; CHECK-NOT: call {{.*}}launch_value
define void @kernel(ptr %a, ptr "vkk.role"="service" %service) {
  %byte = load i8, ptr %a
  %word = zext i8 %byte to i32
  %raised = shl i32 %word, 24
  %signed = ashr i32 %raised, 24
  %negated = sub i32 %signed, %word
  store i32 %negated, ptr %a
  %real = uitofp i32 %word to float
  store float %real, ptr %a
  %short = load i16, ptr %a
  %only_converted = zext i16 %short to i32
  %other = uitofp i32 %only_converted to float
  store float %other, ptr %a
  ret void
}

; CHECK-LABEL: define void @counts
; CHECK: [[HIDDEN:%.+]] = xor i32 %low,
; CHECK-NEXT: @llvm.ctpop.i32(i32 [[HIDDEN]])
; CHECK-NEXT: @llvm.ctpop.i32(i32 %word)
define void @counts(ptr %a, ptr "vkk.role"="service" %service) {
  %word = load i32, ptr %a
  %low = and i32 %word, 65535
  %few = call i32 @llvm.ctpop.i32(i32 %low)
  %all = call i32 @llvm.ctpop.i32(i32 %word)
  store i32 %few, ptr %a
  store i32 %all, ptr %a
  ret void
}
