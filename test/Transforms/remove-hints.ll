; RUN: vkkc-opt -passes=remove-hints %s | FileCheck %s

; CHECK-LABEL: @hints
; CHECK-NEXT: ret i32 %x
define i32 @hints(i32 %x) {
  %positive = icmp sgt i32 %x, 0
  call void @llvm.assume(i1 %positive)
  %expected = call i32 @llvm.expect.i32(i32 %x, i32 1)
  %hidden = call i32 asm sideeffect "", "=r,0"(i32 %expected)
  ret i32 %hidden
}

; CHECK-LABEL: @real_assembly
; CHECK-NEXT: asm sideeffect "nop"
define void @real_assembly() {
  call void asm sideeffect "nop", ""()
  ret void
}
