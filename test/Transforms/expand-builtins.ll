; RUN: vkkc-opt -passes=expand-builtins %s | FileCheck %s
; RUN: vkkc-opt -passes=expand-builtins -native %s | FileCheck %s --check-prefix=NATIVE

declare i32 @vkk.dot4(i32, i32, i1, i1)
declare i1 @vkk.fma_is_fused(i32)

; CHECK-LABEL: define i32 @kernel
; CHECK: @vkk.pipeline_value.{{[0-9]+}}() ; ["fused_fma",32]
; CHECK: sext i8
; CHECK: zext i8
; CHECK-COUNT-4: mul i32
; NATIVE: call i32 @vkk.dot4
define i32 @kernel(i32 %a, i32 %b) {
  %fused = call i1 @vkk.fma_is_fused(i32 32)
  %dot = call i32 @vkk.dot4(i32 %a, i32 %b, i1 true, i1 false)
  ret i32 %dot
}
