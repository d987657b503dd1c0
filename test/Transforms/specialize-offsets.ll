; RUN: vkkc-opt -passes=specialize-offsets %s | FileCheck %s

declare !vkk.host_value !0 i32 @vkk.launch_value.0()
declare !vkk.host_value !1 i32 @vkk.launch_value.1()
declare !vkk.host_value !2 i32 @vkk.launch_value.2()
declare !vkk.host_value !3 i32 @vkk.launch_value.3()
declare !vkk.host_value !4 i32 @vkk.launch_value.4()
!vkk.host_values = !{!0, !1, !2, !3, !4}
!0 = !{!"div", !{!"byte_offset", !"a"}, !{i64 4}}
!1 = !{!"div", !{!"byte_offset", !"b"}, !{i64 4}}
!2 = !{!"div", !{!"byte_offset", !"c"}, !{i64 4}}
!3 = !{!"add", !{!"global_offset", i64 0}, !5}
!4 = !{!"sub", !{!"global_size", i64 0}, !5}
!5 = !{!"mul", !{!"group_base", i64 0}, !{!"local_size", i64 0}}

; CHECK-LABEL: define void @with_loop
; CHECK-NEXT: entry:
; CHECK-NEXT: @vkk.pipeline_value.{{[0-9]+}}() ; ["equal",["or",["byte_offset","a"],["or",["byte_offset","b"],["byte_offset","c"]]],0]
; CHECK: [[KNOWN:%.+]] = select i1 %{{.+}}, i32 0, i32 %in_a
; CHECK: phi i32 [ [[KNOWN]], %entry ]
define void @with_loop(ptr %a, ptr %b, ptr %c, ptr "vkk.role"="service" %service) {
entry:
  %in_a = call i32 @vkk.launch_value.0()
  %in_b = call i32 @vkk.launch_value.1()
  %in_c = call i32 @vkk.launch_value.2()
  br label %loop
loop:
  %i = phi i32 [ %in_a, %entry ], [ %next, %loop ]
  %next = add i32 %i, %in_b
  %more = icmp ult i32 %next, %in_c
  br i1 %more, label %loop, label %done
done:
  ret void
}

; What is left of the range is not 0 without a base.
; CHECK-LABEL: define void @with_base
; CHECK: [[HAS_BASE:%.+]] = call i32 @vkk.spec_constant{{.*}}(i32 60003)
; CHECK: [[BASE:%.+]] = mul i32 %base, [[HAS_BASE]]
; CHECK: add i32 [[BASE]], %left
define void @with_base(ptr %a, ptr "vkk.role"="service" %service) {
  %base = call i32 @vkk.launch_value.3()
  %left = call i32 @vkk.launch_value.4()
  %end = add i32 %base, %left
  store i32 %end, ptr %a
  ret void
}
