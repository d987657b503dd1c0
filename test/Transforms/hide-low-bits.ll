; RUN: vkkc-opt -passes=hide-low-bits %s | FileCheck %s

; CHECK-LABEL: define void @kernel
; CHECK: [[BIT:%.+]] = xor i32 %bit,
; CHECK-NEXT: mul i32 [[BIT]], 3
; CHECK-NEXT: icmp ne i32 %bit, 0
; CHECK: [[SIGN:%.+]] = xor i64 %sign,
; CHECK-NEXT: mul i64 [[SIGN]], %wide
; CHECK: [[MASKED:%.+]] = xor i32 %masked,
; CHECK-NEXT: mul i32 [[MASKED]], %low
; CHECK-NEXT: add i32 %masked, %low
; CHECK-NOT: call {{.*}}launch_value
define void @kernel(ptr %a, ptr "vkk.role"="service" %service) {
  %wide = load i64, ptr %a
  %low = trunc i64 %wide to i32
  %bit = and i32 %low, 1
  %row = mul i32 %bit, 3
  %is_odd = icmp ne i32 %bit, 0
  %top = shl i64 %wide, 63
  %sign = ashr i64 %top, 63
  %negated = mul i64 %sign, %wide
  %mask = load i32, ptr %a
  %masked = and i32 %low, %mask
  %product = mul i32 %masked, %low
  %sum = add i32 %masked, %low
  %two_bits = and i32 %low, 3
  %other_row = mul i32 %two_bits, 3
  ret void
}

; CHECK-LABEL: define void @by_cancelling
; CHECK: [[REMAINDER:%.+]] = xor i32 %remainder,
; CHECK-NEXT: mul i32 [[REMAINDER]], 3
; CHECK: [[BIT:%.+]] = xor i32 %bit,
; CHECK-NEXT: mul i32 [[BIT]], 3
; CHECK-NOT: call {{.*}}launch_value
define void @by_cancelling(ptr %a, ptr "vkk.role"="service" %service) {
  %wide = load i64, ptr %a
  %low = trunc i64 %wide to i32
  %half = sdiv i32 %low, 2
  %even = mul i32 %half, 2
  %remainder = sub i32 %low, %even
  %row = mul i32 %remainder, 3
  %both = and i32 %low, 3
  %second = and i32 %low, 2
  %bit = sub i32 %both, %second
  %other_row = mul i32 %bit, 3
  %top = lshr i32 %low, 15
  %mixed = xor i32 %low, %top
  %hash = mul i32 %mixed, 3
  ret void
}

; CHECK-LABEL: define void @through_memory
; CHECK: [[BIT:%.+]] = xor i32 %bit,
; CHECK-NEXT: mul i32 [[BIT]], 3
define void @through_memory(ptr %a, ptr "vkk.role"="service" %service) {
  %own = alloca [2 x i32]
  %wide = load i64, ptr %a
  %low = trunc i64 %wide to i32
  store i32 %low, ptr %own
  %again = load i32, ptr %own
  %bit = and i32 %again, 1
  %row = mul i32 %bit, 3
  ret void
}

; CHECK-LABEL: define void @words_only
; CHECK-NOT: call {{.*}}launch_value
define void @words_only(ptr %a, ptr "vkk.role"="service" %service) {
  %word = load i32, ptr %a
  %bit = and i32 %word, 1
  %row = mul i32 %bit, 3
  ret void
}
