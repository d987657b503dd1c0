; RUN: vkkc-opt -passes=type-arrays %s | FileCheck %s
; RUN: vkkc-opt -passes=type-arrays -native %s | FileCheck %s --check-prefix=NATIVE

@tile = internal global [64 x i8] undef #0

; CHECK: @tile.{{.*}} = internal global [4 x <4 x float>]
; CHECK-LABEL: define void @keeps_its_type
; CHECK: store <4 x float>
; CHECK: load float
define void @keeps_its_type(ptr %a, ptr "vkk.role"="service" %service) {
  store <4 x float> zeroinitializer, ptr @tile
  %x = load float, ptr @tile
  store float %x, ptr %a
  ret void
}

; CHECK-LABEL: define void @byte_in_a_private_word
; CHECK-NEXT: alloca [2 x i32]
; CHECK: and i32 {{.*}}, -65281
; CHECK: store i32
define void @byte_in_a_private_word(ptr "vkk.role"="service" %service) {
  %bytes = alloca [7 x i8]
  %p = getelementptr i8, ptr %bytes, i64 5
  store i8 9, ptr %p
  ret void
}

; CHECK-LABEL: define void @byte_in_a_buffer
; CHECK-COUNT-2: @vkk.atomic.i32
; NATIVE-LABEL: define void @byte_in_a_buffer
; NATIVE-NEXT: store i8 9
define void @byte_in_a_buffer(ptr %a, ptr "vkk.role"="service" %service) {
  store i8 9, ptr %a
  ret void
}

attributes #0 = { "vkk.shared" }
