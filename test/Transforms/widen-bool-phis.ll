; RUN: vkkc-opt -passes=widen-bool-phis %s | FileCheck %s

declare void @vkk.loop_merge(ptr, ptr, i32)

; CHECK: [[NOW:%now.+]] = phi i32 [ 0, %entry ], [ [[FLIPPED:%.+]], %loop ]
; CHECK-NEXT: [[BEFORE:%before.+]] = phi i32 [ 1, %entry ], [ [[NOW]], %loop ]
; CHECK-NEXT: %alone{{.+}} = phi i32 [ 1, %entry ], [ 0, %loop ]
; CHECK: [[FLIPPED]] = zext i1 %flipped to i32
; CHECK: [[LAST:%last.+]] = phi i32 [ [[BEFORE]], %loop ]
; CHECK-NEXT: %outside = phi i1
; CHECK-NEXT: [[FLAG:%.+]] = icmp ne i32 [[LAST]], 0
; CHECK-NEXT: ret i1 [[FLAG]]
define i1 @kernel(ptr "vkk.role"="service" %service) {
entry:
  br label %loop
loop:
  %now = phi i1 [ false, %entry ], [ %flipped, %loop ]
  %before = phi i1 [ true, %entry ], [ %now, %loop ]
  %alone = phi i1 [ true, %entry ], [ false, %loop ]
  %flipped = xor i1 %now, true
  call void @vkk.loop_merge(ptr blockaddress(@kernel, %done), ptr blockaddress(@kernel, %loop), i32 0)
  br i1 %alone, label %loop, label %done
done:
  %last = phi i1 [ %before, %loop ]
  %outside = phi i1 [ %flipped, %loop ]
  ret i1 %last
}
