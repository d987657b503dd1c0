; RUN: vkkc-opt -passes=keep-array-loops %s | FileCheck %s

declare i1 @vkk.array.is_scheduled()
declare i1 @vkk.array.may_share(ptr, ptr)
declare i32 @vkk.array.broadcast(i32, i32)
declare void @use(i1, i1, i1, i1, i32)

; CHECK-LABEL: define void @known
; CHECK-NOT: vkk.report
; CHECK: call void @use(i1 false, i1 true, i1 false, i1 false, i32 4)
define void @known(ptr %a, ptr %b, ptr noalias %alone, ptr %service) {
  %private = alloca i32
  %scheduled = call i1 @vkk.array.is_scheduled()
  %buffers = call i1 @vkk.array.may_share(ptr %a, ptr %b)
  %restricted = call i1 @vkk.array.may_share(ptr %a, ptr %alone)
  %local = call i1 @vkk.array.may_share(ptr %a, ptr %private)
  %extent = call i32 @vkk.array.broadcast(i32 1, i32 4)
  call void @use(i1 %scheduled, i1 %buffers, i1 %restricted, i1 %local, i32 %extent)
  ret void
}

; CHECK-LABEL: define void @unknown
; CHECK: call void @vkk.report
; CHECK: store i32 4
define void @unknown(ptr %a, ptr %service) {
  %given = load i32, ptr %a
  %extent = call i32 @vkk.array.broadcast(i32 4, i32 %given)
  store i32 %extent, ptr %a
  ret void
}

; CHECK-LABEL: define void @unchanged
; CHECK-NEXT: alloca
define void @unchanged(ptr %service) {
  %unused = alloca i32
  ret void
}
