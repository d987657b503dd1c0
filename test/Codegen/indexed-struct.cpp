// A large struct that is indexed at run time is read where the host put it, unless it is written.
// RUN: vkkc %s --emit=llvm | FileCheck %s
// CHECK-LABEL: define {{.*}}@entry.look_up
// CHECK-NOT: alloca
// CHECK-LABEL: define {{.*}}@entry.write_first
// CHECK: alloca

// DEFINE: %{run} = %python %S/Inputs/indexed_struct.py %t
// RUN: vkkc %s -o %t && %{run}
// RUN: vkkc %s -o %t --addressing=physical && %{run}
// RUN: vkkc %s -o %t --deny=storageBuffer8BitAccess,shaderInt64 && %{run}
// RUN: %if opencl %{ vkkc %s -o %t --target=opencl && env VKK_BACKEND=opencl %{run} %}
#include <vkk/kernel.h>

struct Pair {
  int first, second;
};

// Its size leaves the second of two without more than a word's alignment.
struct Table {
  Pair pairs[32];
  unsigned char order[36];
};

[[vkk::kernel]] void look_up(Table a, Table b, Pair* out) {
  int i = vkk::global_id();
  const Table& chosen = i % 3 == 0 ? a : b;
  out[i] = chosen.pairs[b.order[i]];
}

[[vkk::kernel]] void write_first(Table a, Table b, Pair* out) {
  int i = vkk::global_id();
  a.pairs[i].first = -1;
  out[i] = a.pairs[b.order[i]];
}
