; RUN: vkkc-opt -passes=simplify-statements,place-checks,split-pointers,schedule-arrays %s > %t
; RUN: FileCheck %s < %t
; RUN: FileCheck %s --check-prefix=CODE < %t

declare i32 @vkk.array.value(i32, i32, ...)
declare i32 @vkk.array.load(i32, i32, ptr, ...)
declare i32 @vkk.array.map(i32, i32, ptr, ...)
declare i32 @vkk.array.reduce(i32, i32, ptr, i32, i32, ...)
declare void @vkk.array.assign(ptr, i32, ...)

define internal void @add(ptr %result, ptr %first, ptr %second) {
  %x = load i32, ptr %first
  %y = load i32, ptr %second
  %sum = add i32 %x, %y
  store i32 %sum, ptr %result
  ret void
}

; b = a + a; c = b. One step, which adds once.
; CHECK: ; fused.{{.*}} fuses 2 statements
; CHECK-NEXT: when {{.*}}["overlaps","a","b"]
; CHECK-NEXT: ; fused.{{.*}} otherwise: assigns to 'b'
; CODE-LABEL: define void @fused.
; CODE: call void @add
; CODE-NOT: call void @add
; CODE-NOT: vkk.array
; CODE: {{^}}}
define void @fused(ptr %a, ptr %b, ptr %c, ptr "vkk.role"="scratch" %scratch, ptr "vkk.role"="service" %service) {
  %x = call i32 (i32, i32, ptr, ...) @vkk.array.load(i32 4, i32 4, ptr %a, i32 0)
  %sum = call i32 (i32, i32, ptr, ...) @vkk.array.map(i32 4, i32 4, ptr @add, i32 %x, i32 %x)
  call void (ptr, i32, ...) @vkk.array.assign(ptr %b, i32 %sum, i32 1, i32 0)
  %y = call i32 (i32, i32, ptr, ...) @vkk.array.load(i32 4, i32 4, ptr %b, i32 0)
  call void (ptr, i32, ...) @vkk.array.assign(ptr %c, i32 %y, i32 1, i32 0)
  ret void
}

; a[1:9] = a[:8]
; CHECK: ; shifted.{{.*}} assigns to 'a'
; CHECK: ; shifted.{{.*}} copies the result from scratch, since 'a' overlaps
define void @shifted(ptr %a, ptr "vkk.role"="scratch" %scratch, ptr "vkk.role"="service" %service) {
  %next = getelementptr i32, ptr %a, i64 1
  %x = call i32 (i32, i32, ptr, ...) @vkk.array.load(i32 4, i32 4, ptr %a, i32 1)
  call void (ptr, i32, ...) @vkk.array.assign(ptr %next, i32 %x, i32 8, i32 1)
  ret void
}

; b = sum(a, axis<1>, keepdims), 5 x 100.
; CHECK: ; rows.{{.*}} keeping each row on chip
; CHECK-NEXT: when {{.*}}["overlaps","a","b"]
; CHECK-NEXT: ; rows.{{.*}} otherwise: reduces into scratch
; CODE-LABEL: define void @rows.
; CODE: call void @vkk.barrier
; CODE-NOT: ptr %scratch
; CODE: {{^}}}
define void @rows(ptr %a, ptr %b, ptr "vkk.role"="scratch" %scratch, ptr "vkk.role"="service" %service) {
  %zero = call i32 (i32, i32, ...) @vkk.array.value(i32 4, i32 4, i32 0)
  %x = call i32 (i32, i32, ptr, ...) @vkk.array.load(i32 4, i32 4, ptr %a, i32 100, i32 0, i32 1)
  %sum = call i32 (i32, i32, ptr, i32, i32, ...) @vkk.array.reduce(i32 4, i32 4, ptr @add, i32 %zero, i32 %x, i32 100)
  call void (ptr, i32, ...) @vkk.array.assign(ptr %b, i32 %sum, i32 5, i32 100, i32 100, i32 1)
  ret void
}
