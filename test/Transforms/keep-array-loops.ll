; RUN: vkkc-opt -passes=keep-array-loops %s | FileCheck %s

declare i1 @vkk.array.may_share(ptr, ptr)
declare i32 @vkk.array.broadcast(i32, i32)
declare void @vkk.array.watch(ptr, ptr, ptr)
declare void @vkk.array.enter_callable()
declare void @vkk.array.leave(ptr)
declare void @checked(ptr, i32)
declare void @use(i1, i1, i1, i32)

; CHECK-LABEL: define void @known
; CHECK-NOT: vkk.report
; CHECK: [[OVERLAPS:%.*]] = call i32 @vkk.pipeline_value.{{[0-9]+}}() ; ["overlaps","a","b"]
; CHECK: [[MAY_SHARE:%.*]] = icmp ne i32 [[OVERLAPS]], 0
; CHECK: call void @use(i1 [[MAY_SHARE]], i1 false, i1 false, i32 4)
define void @known(ptr %a, ptr %b, ptr noalias %alone, ptr "vkk.role"="service" %service) {
  %private = alloca i32
  %buffers = call i1 @vkk.array.may_share(ptr %a, ptr %b)
  %restricted = call i1 @vkk.array.may_share(ptr %a, ptr %alone)
  %local = call i1 @vkk.array.may_share(ptr %a, ptr %private)
  %extent = call i32 @vkk.array.broadcast(i32 1, i32 4)
  call void @use(i1 %buffers, i1 %restricted, i1 %local, i32 %extent)
  ret void
}

; CHECK-LABEL: define void @unknown
; CHECK: call void @vkk.report
; CHECK: store i32 4
define void @unknown(ptr %a, ptr "vkk.role"="service" %service) {
  %given = load i32, ptr %a
  %extent = call i32 @vkk.array.broadcast(i32 4, i32 %given)
  store i32 %extent, ptr %a
  ret void
}

define internal void @check(ptr %state, ptr %address, i32 %bytes, i32 %alignment) {
  call void @checked(ptr %address, i32 %bytes)
  ret void
}

; Only a callable's read, during the assignment, of an array that may be the target.
; CHECK-LABEL: define void @watched
; CHECK-NOT: call void @{{checked|vkk.array}}
; CHECK: call void @checked(ptr %b, i32 2)
; CHECK-NEXT: %captured = load
; CHECK-NOT: call void @{{checked|vkk.array}}
; CHECK: ret void
define void @watched(ptr %a, ptr %b, ptr noalias %alone, ptr "vkk.role"="service" %service) {
  call void @vkk.array.watch(ptr %a, ptr @check, ptr null)
  %operand = load volatile i32, ptr %b
  call void @vkk.array.enter_callable()
  %captured = load volatile i16, ptr %b
  %apart = load volatile i32, ptr %alone
  call void @vkk.array.leave(ptr null)
  call void @vkk.array.leave(ptr null)
  call void @vkk.array.enter_callable()
  %later = load volatile i32, ptr %b
  call void @vkk.array.leave(ptr null)
  ret void
}

; CHECK-LABEL: define void @unchanged
; CHECK-NEXT: alloca
define void @unchanged(ptr "vkk.role"="service" %service) {
  %unused = alloca i32
  ret void
}
