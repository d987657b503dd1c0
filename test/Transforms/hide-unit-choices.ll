; RUN: vkkc-opt -passes=hide-unit-choices %s | FileCheck %s

; CHECK: [[MINUS_ONE:%.+]] = sitofp i32 %{{.+}} to float
; CHECK: [[ONE:%.+]] = sitofp i32 %{{.+}} to double
; CHECK: [[BITS:%.+]] = xor i32 1065353216,
; CHECK: select i1 %c, float [[MINUS_ONE]], float 0.0
; CHECK: select i1 %c, double -0.0{{.*}}, double [[ONE]]
; CHECK: select i1 %c, i32 [[BITS]], i32 -2147483648
; CHECK: select i1 %c, float 1.0{{.*}}, float 0.0
; CHECK: phi float [ [[MINUS_ONE]], %start ], [ 0.0
define void @kernel(i1 %c) {
start:
  %negative = select i1 %c, float -1.0, float 0.0
  %swapped = select i1 %c, double -0.0, double 1.0
  %bits = select i1 %c, i32 1065353216, i32 -2147483648
  %same_sign = select i1 %c, float 1.0, float 0.0
  br i1 %c, label %end, label %other
other:
  br label %end
end:
  %joined = phi float [ -1.0, %start ], [ 0.0, %other ]
  ret void
}
