; RUN: vkkc-opt -passes=inline %s | FileCheck %s

define internal i32 @twice(i32 %x) {
  %y = shl i32 %x, 1
  ret i32 %y
}

define internal i32 @apply(ptr %f, i32 %x) {
  %y = call i32 %f(i32 %x)
  ret i32 %y
}

define internal void @for_ever() {
  call void @for_ever()
  ret void
}

; CHECK-LABEL: define i32 @through_a_pointer
; CHECK-NEXT: shl i32 %x, 1
; CHECK-NEXT: ret
define i32 @through_a_pointer(i32 %x) {
  %y = call i32 @apply(ptr @twice, i32 %x)
  ret i32 %y
}

; CHECK-LABEL: define void @recursive
; CHECK-NEXT: call void @for_ever()
; CHECK-NEXT: ret
define void @recursive() {
  call void @for_ever()
  ret void
}
