; RUN: vkkc-opt -passes=lower-ids %s | FileCheck %s
; RUN: vkkc-opt -passes=guard-range %s | FileCheck %s --check-prefix=GUARD

declare i32 @vkk.id(i32, i32)

; CHECK-LABEL: define void @global_id
; CHECK-DAG: @vkk.input(i32 0, i32 1)
; CHECK-DAG: @vkk.launch_value.{{[0-9]+}}() ; ["add",["global_offset",1],["mul",["group_base",1],["local_size",1]]]
; CHECK: add nuw nsw
; GUARD-LABEL: define void @global_id
; GUARD-COUNT-3: icmp uge
; GUARD: ret void
; GUARD: store
define void @global_id(ptr %out) {
  %id = call i32 @vkk.id(i32 0, i32 1)
  store i32 %id, ptr %out
  ret void
}

; CHECK-LABEL: define void @size_past_the_last_axis
; CHECK-NEXT: store i32 1
define void @size_past_the_last_axis(ptr %out) {
  %size = call i32 @vkk.id(i32 1, i32 3)
  store i32 %size, ptr %out
  ret void
}
