// Programs that were written for the first release keep working. Inputs/released holds that
// release's header. Neither it nor the two programs may be edited to make this pass.
// REQUIRES: clang
// RUN: vkkc %s -o %t.vkk
// DEFINE: %{strict} = -Wall -Wextra -Wpedantic -Werror
// DEFINE: %{link} = %build/lib/libvkk.so -Wl,-rpath,%build/lib

// An old binary, on today's library.
// RUN: clang -std=c11 %{strict} -I%S/Inputs/released %S/Inputs/released/program.c %{link} -o %t.old
// RUN: %t.old %t.vkk | FileCheck %s --match-full-lines

// Its source, with today's header.
// RUN: clang -std=c11 %{strict} -I%root/include %S/Inputs/released/program.c %{link} -o %t.new
// RUN: %t.new %t.vkk | FileCheck %s --match-full-lines
// RUN: %python %S/Inputs/kept_declarations.py %S/Inputs/released/vkk/runtime_c.h \
// RUN:   %root/include/vkk/runtime_c.h

// CHECK:      scale: factor y
// CHECK-NEXT: launched: 3 6 9 12
// CHECK-NEXT: replayed: -6 -12 -18 -24
// CHECK-NEXT: printed: last is -24
// CHECK-NEXT: 3 dispatches, 32 bytes, guard 77
// CHECK-NEXT: job: 5 10 15 20
// CHECK-NEXT: best: 1
// CHECK-NEXT: refused: caller

// C++ programs are compiled again. This one catches the library's exceptions from hidden code.
// RUN: %cxx -std=c++20 %{strict} -fvisibility=hidden -I%root/include \
// RUN:   %S/Inputs/released/program.cpp %{link} -o %t.cpp.exe
// RUN: %t.cpp.exe %t.vkk | FileCheck %s --match-full-lines --check-prefix=CXX
// CXX:      replayed: 6 12 18 24
// CXX-NEXT: refused: caller
#include <cstdio>
#include <vkk/kernel.h>

[[vkk::kernel]] void scale(int factor, vkk::view<int> y) { y[vkk::global_id()] *= factor; }

[[vkk::kernel]] void report(vkk::view<const int> y) { std::printf("last is %d\n", y[3]); }
