; RUN: vkkc-opt -passes=separate-bool-phis %s | FileCheck %s

; CHECK: %now = phi i1 [ false, %entry ], [ %flipped, %loop ]
; CHECK-NEXT: %before = phi i1 [ true, %entry ], [ [[COPY:%.+]], %loop ]
; CHECK-NEXT: [[COPY]] = or i1 %now, %now
; CHECK-NEXT: %flipped =
define void @kernel(ptr %service) {
entry:
  br label %loop
loop:
  %now = phi i1 [ false, %entry ], [ %flipped, %loop ]
  %before = phi i1 [ true, %entry ], [ %now, %loop ]
  %flipped = xor i1 %now, true
  br i1 %before, label %loop, label %done
done:
  ret void
}
