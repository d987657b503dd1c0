; RUN: vkkc-opt -passes=call-math-library,share-rare-branches %s | FileCheck %s

; CHECK-LABEL: define void @kernel
; CHECK: [[ROOT:%.+]] = call spir_func float @__vkk_sqrtf_quick(float %x,
; CHECK: [[SUM:%.+]] = fadd float [[ROOT]], 1.0
; CHECK-NEXT: %loaded = load
; CHECK-NEXT: [[QUOTIENT:%.+]] = call spir_func float @__vkk_divf_quick(float %loaded, float [[SUM]],
; CHECK: br i1
; CHECK: @vkk.launch_value.0()
; CHECK: @__vkk_sqrtf(
; CHECK-NEXT: %sum = fadd
; CHECK: [[AGAIN:%.+]] = call spir_func float @__vkk_divf(float {{.*}}, float %sum)
; CHECK: [[RESULT:%.+]] = phi float [ [[QUOTIENT]], {{.*}} ], [ [[AGAIN]],
; CHECK-NEXT: store float [[RESULT]]

; A result that is stored, or chooses an address, must be certain first.
; CHECK-NEXT: @__vkk_divf(
; CHECK-NEXT: fptosi
; CHECK-NEXT: getelementptr
; CHECK-NEXT: load
; CHECK-NEXT: @__vkk_divf(

; CHECK-COUNT-4: @__vkk_sqrtf_quick(
; CHECK-NOT: _quick(
; CHECK: declare {{.*}}_quick(
define void @kernel(float %x, ptr %p, i32 %count) {
entry:
  %root = call float @llvm.sqrt.f32(float %x)
  %sum = fadd float %root, 1.0
  %loaded = load float, ptr %p
  %quotient = fdiv float %loaded, %sum
  store float %quotient, ptr %p
  %place = fdiv float %x, 3.0
  %index = fptosi float %place to i32
  %address = getelementptr float, ptr %p, i32 %index
  %chosen = load float, ptr %address
  %start = fdiv float %chosen, %x
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = phi float [ %start, %entry ], [ %smaller, %loop ]
  %smaller = call float @llvm.sqrt.f32(float %value)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done

done:
  store float %smaller, ptr %p
  ret void
}
