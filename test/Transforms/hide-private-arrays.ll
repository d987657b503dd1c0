; RUN: vkkc-opt -passes=hide-private-arrays %s | FileCheck %s

; CHECK-LABEL: define void @from_data
; CHECK: [[TWICE:%.+]] = shl i32 %x, 1
; CHECK-NEXT: [[WHOLE:%.+]] = add i32 [[TWICE]], 1
; CHECK: [[HIDDEN:%.+]] = xor i32 [[WHOLE]],
; CHECK-NEXT: getelementptr [4 x i8], ptr %own, i32 [[HIDDEN]], i64 0
; CHECK: [[ONE:%.+]] = xor i32 1,
; CHECK-NEXT: store i32 [[ONE]],
; CHECK: [[VECTOR:%.+]] = add i32 %x, 1
; CHECK: [[HIDDEN:%.+]] = xor i32 [[VECTOR]],
; CHECK-NEXT: getelementptr [16 x i8], ptr %vectors, i32 [[HIDDEN]], i64 8
; CHECK: store i32 3, ptr %in_buffer
; CHECK: xor i32 %chosen,
define void @from_data(ptr %a, ptr "vkk.role"="service" %service) {
entry:
  %own = alloca [6 x i32]
  %vectors = alloca [6 x <4 x i32>]
  %x = load i32, ptr %a
  %second = getelementptr [8 x i8], ptr %own, i32 %x, i64 4
  store i32 1, ptr %second
  %lane = getelementptr [16 x i8], ptr %vectors, i32 %x, i64 24
  store i32 2, ptr %lane
  %in_buffer = getelementptr [4 x i8], ptr %a, i32 %x, i64 0
  store i32 3, ptr %in_buffer
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %zero, label %join
zero:
  br label %join
join:
  %chosen = phi i32 [ 1, %entry ], [ 4, %zero ]
  %either = getelementptr [4 x i8], ptr %own, i32 %chosen, i64 0
  store i32 4, ptr %either
  ret void
}

; CHECK-LABEL: define void @from_counters
; CHECK: store i32 {{.*}}, ptr %unrollable
; CHECK: store i32 {{.*}}, ptr %linear
; CHECK: xor i32 %cycled,
define void @from_counters(ptr %a, ptr "vkk.role"="service" %service) {
entry:
  %own = alloca [6 x i32]
  %count = load i32, ptr %a
  br label %fixed
fixed:
  %j = phi i32 [ 0, %entry ], [ %next_j, %fixed ]
  %partner = xor i32 %j, 1
  %unrollable = getelementptr [4 x i8], ptr %own, i32 %partner, i64 0
  store i32 1, ptr %unrollable
  %next_j = add i32 %j, 1
  %more_j = icmp ult i32 %next_j, 6
  br i1 %more_j, label %fixed, label %open
open:
  %k = phi i32 [ 0, %fixed ], [ %next_k, %open ]
  %next_k = add i32 %k, 1
  %linear = getelementptr [4 x i8], ptr %own, i32 %next_k, i64 0
  store i32 2, ptr %linear
  %cycled = urem i32 %k, 3
  %ring = getelementptr [4 x i8], ptr %own, i32 %cycled, i64 0
  store i32 3, ptr %ring
  %more_k = icmp ult i32 %next_k, %count
  br i1 %more_k, label %open, label %done
done:
  ret void
}

; CHECK-LABEL: define void @hidden_already
; CHECK: %hidden = xor
; CHECK-NOT: xor
; CHECK: [[REAL:%.+]] = select i1 {{.*}}, float 0.0{{.*}}, float -1.0
; CHECK: insertelement <2 x float> poison, float [[REAL]], i32 0
; CHECK: select i1 {{.*}}, float 0.0{{.*}}, float -2.0
define void @hidden_already(ptr %a, ptr "vkk.role"="service" %service) {
  %own = alloca [6 x <2 x float>]
  %x = load i32, ptr %a
  %zero = call i32 @vkk.launch_value.0()
  %hidden = xor i32 %x, %zero
  %element = getelementptr [8 x i8], ptr %own, i32 %hidden, i64 0
  store <2 x float> zeroinitializer, ptr %element
  ret void
}

declare !vkk.host_value !0 i32 @vkk.launch_value.0()
!vkk.host_values = !{!0}
!0 = !{i64 0}
