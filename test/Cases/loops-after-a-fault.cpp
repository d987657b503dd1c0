// A launch ends and reports its failed assertion, whatever loop the failure leaves without an end.
// DEFINE: %{faults} = sh -c 'timeout 120 "$@" 2>&1; echo status $?' sh
// RUN: vkkc %s -o %t
// RUN: %{faults} vkkc-run %t switch_exits --global 4 'next=[10,1,32,77]' out=zeros:4 | FileCheck %s
// RUN: %{faults} vkkc-run %t gotos --global 4 'next=[0,1,2,3]' out=zeros:4 | FileCheck %s
// RUN: %{faults} vkkc-run %t hidden_exit --global 4 'next=[0,1,2,3]' out=zeros:4 | FileCheck %s
// RUN: %{faults} vkkc-run %t no_exit --global 4 'next=[0,1,2,3]' out=zeros:4 | FileCheck %s
// RUN: %{faults} vkkc-run %t others_wait --global 4 'next=[0,1,2,3]' out=zeros:4 | FileCheck %s
// RUN: %{faults} vkkc-run %t others_walk --global 4 'next=[0,1,2,3]' out=zeros:4 | FileCheck %s
// RUN: %{faults} vkkc-run %t holds_a_lock --global 4 'next=[0,1,2,3]' out=zeros:4 | FileCheck %s
// RUN: %{faults} vkkc-run %t atomic_chooses --global 4 'next=[0,1,2,3]' out=zeros:4 | FileCheck %s
// CHECK: assertion failed: next[
// CHECK: status 3
//
// Without a fault no loop is cut short, however long it is.
// RUN: vkkc-run %t long_loop --global 4 'next=[1,2,3,0]' out=zeros:4 --print out \
// RUN:   | FileCheck %s --check-prefix=LONG
// LONG: out = [1, 2, 3, 0]
// RUN: vkkc-run %t holds_a_lock --global 4 'next=[1,2,3,0]' out=zeros:4 --print out \
// RUN:   | FileCheck %s --check-prefix=LOCK
// LOCK: out = [0, 4, 0, 0]
#include <cassert>
#include <vkk/kernel.h>

using Links = vkk::view<const int>;

[[vkk::kernel, vkk::workgroup_size(4)]] void switch_exits(Links next, int* out) {
  int at = vkk::global_id();
  while (at != 32 && at != 10 && at != 77) {
    assert(next[at] != at);
    at = next[at];
  }
  vkk::barrier();
  out[vkk::global_id()] = at;
}

[[vkk::kernel, vkk::workgroup_size(4)]] void gotos(Links next, int* out) {
  int at = vkk::global_id();
  if (at % 2 != 0)
    goto second;
first:
  assert(next[at] != at);
  at = next[at];
second:
  at = next[at];
  if (at < 4)
    goto first;
  vkk::barrier();
  out[vkk::global_id()] = at;
}

[[vkk::kernel, vkk::workgroup_size(4)]] void hidden_exit(Links next, int* out) {
  int at = vkk::global_id();
  for (;;) {
    assert(next[at] != at);
    if (next[at] != at && out[at]++ > 2)
      break;
    at = next[at];
  }
  vkk::barrier();
}

[[vkk::kernel, vkk::workgroup_size(4)]] void no_exit(Links next, int* out) {
  out[vkk::global_id()] = 1;
  vkk::barrier();
  for (int at = vkk::global_id();; at = next[at])
    assert(next[at] != at);
}

[[vkk::kernel, vkk::workgroup_size(4)]] void others_wait(Links next, int* out) {
  for (bool done = false; !done;) {
    if (vkk::local_id() == 0) {
      assert(next[0] != 0);
      out[0] = 1;
    }
    vkk::barrier();
    done = out[0] != 0;
    vkk::barrier();
  }
}

[[vkk::kernel, vkk::workgroup_size(4)]] void others_walk(Links next, int* out) {
  if (vkk::local_id() == 0) {
    assert(next[0] != 0);
    out[0] = 3;
  }
  vkk::barrier();
  int at = 0;
  while (at < 3)
    at = out[at];
  vkk::barrier();
  out[vkk::local_id()] = at;
}

[[vkk::kernel]] void holds_a_lock(Links next, int* out) {
  vkk::atomic_ref lock(out[0]);
  int id = vkk::global_id();
  for (int rounds = 0; rounds < 1;) {
    if (lock.exchange(1) == 0) {
      assert(next[id] != id);
      out[1] += 1;
      lock.store(0);
      rounds += next[id] != id ? 1 : 0;
    }
  }
}

[[vkk::kernel, vkk::workgroup_size(4)]] void long_loop(Links next, int* out) {
  int at = vkk::global_id();
  for (int step = 0; step < (next.size() << 19) + 1; ++step) {
    assert(next[at] != at);
    at = next[at];
  }
  vkk::barrier();
  out[vkk::global_id()] = at;
}

[[vkk::kernel]] void atomic_chooses(Links next, int* out) {
  const int* from = out;
  for (int at = vkk::global_id(); at < 4; at = next[at]) {
    assert(next[at] != at);
    int seen = vkk::atomic_ref(out[1]).exchange(*from);
    from = seen != 0 ? out : next.data();
    // Only the optimizer sees that the loop does not wait for others here.
    if (seen / 4 / 4 != seen / 16)
      break;
  }
}
