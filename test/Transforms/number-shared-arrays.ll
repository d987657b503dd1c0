; RUN: vkkc-opt -passes=number-shared-arrays,inline %s | FileCheck %s

declare ptr @vkk.shared_memory(i32, i32)
declare void @use(ptr)

define internal ptr @make() {
  %p = call ptr @vkk.shared_memory(i32 64, i32 16)
  ret ptr %p
}

define internal void @one_site() {
  %p = call ptr @make()
  call void @use(ptr %p)
  ret void
}

; A site that runs twice is one array, and another site is another.
; CHECK: [[FIRST:@shared.*]] = internal global [64 x i8] undef, align 16
; CHECK: [[SECOND:@shared.*]] = internal global [64 x i8] undef, align 16
; CHECK-LABEL: define void @kernel
; CHECK-NEXT: @use(ptr [[FIRST]])
; CHECK-NEXT: @use(ptr [[FIRST]])
; CHECK-NEXT: @use(ptr [[SECOND]])
define void @kernel() {
  call void @one_site()
  call void @one_site()
  %p = call ptr @make()
  call void @use(ptr %p)
  ret void
}
