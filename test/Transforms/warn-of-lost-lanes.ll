; RUN: vkkc-opt -passes=warn-of-lost-lanes %s 2>&1 >/dev/null | FileCheck %s

declare i1 @vkk.vote(i32, i1)

; The loop is lines 2 to 5. The vote on line 3 is on the way out of it; that on line 6 follows it.
; CHECK: loop.cpp:3:5: warning: this subgroup operation is on the way out of a loop
; CHECK-NOT: warning
define void @kernel(i1 %leave) !dbg !3 {
entry:
  br label %loop
loop:
  br i1 %leave, label %out, label %loop, !llvm.loop !4
out:
  %inside = call i1 @vkk.vote(i32 0, i1 true), !dbg !7
  %after = call i1 @vkk.vote(i32 0, i1 true), !dbg !8
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "loop.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !{!4, !5, !6}
!5 = !DILocation(line: 2, column: 3, scope: !3)
!6 = !DILocation(line: 5, column: 3, scope: !3)
!7 = !DILocation(line: 3, column: 5, scope: !3)
!8 = !DILocation(line: 6, column: 3, scope: !3)
