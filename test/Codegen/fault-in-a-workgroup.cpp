// An invocation that faults still reaches its barriers, whatever it would do next, and writes no
// more.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t
// RUN: not vkkc-run %t library_abort --global 8 bad=5 x=zeros:8 2>&1 | FileCheck %s --check-prefix=AT
// RUN: not vkkc-run %t endless --global 8 bad=2 x=zeros:8 2>&1 | FileCheck %s --check-prefix=ENDLESS
// RUN: not vkkc-run %t all_fail --global 8 step=0 x=zeros:8 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: not vkkc-run %t stray --global 8 bad=3 x=zeros:8 2>&1 | FileCheck %s --check-prefix=STRAY
// RUN: vkkc-run %t library_abort --global 8 bad=9 x=zeros:8 --print x | FileCheck %s --check-prefix=SOUND
// SOUND: x = [8, 7, 6, 5, 4, 3, 2, 1]
#include <array>
#include <vkk/kernel.h>

static void exchange(int* x, int value) {
  auto slots = vkk::shared<int, 8>();
  slots[vkk::local_id()] = value;
  vkk::barrier();
  x[vkk::local_id()] = slots[7 - vkk::local_id()];
}

[[vkk::kernel, vkk::workgroup_size(8)]] void library_abort(int bad, int* x) {
  std::array<int, 8> own{1, 2, 3, 4, 5, 6, 7, 8};
  // AT-DAG: fault-in-a-workgroup.cpp:[[@LINE+2]]
  // AT-DAG: array::at
  exchange(x, own.at(vkk::local_id() == bad ? 1 << 28 : vkk::local_id()));
}

[[vkk::kernel, vkk::workgroup_size(8)]] void endless(int bad, int* x) {
  int step = vkk::local_id() - bad;
  // ENDLESS: assertion failed: step != 0
  assert(step != 0);
  while (x[vkk::local_id()] * x[vkk::local_id()] < 100)
    x[vkk::local_id()] += step;
  exchange(x, step);
}

[[vkk::kernel, vkk::workgroup_size(8)]] void stray(int bad, int* x) {
  int* source = vkk::local_id() == bad ? nullptr : x;
  // STRAY: assertion failed: source
  assert(source);
  exchange(x, *source);
}

[[vkk::kernel, vkk::workgroup_size(8)]] void all_fail(int step, int* x) {
  // ALL: assertion failed: step > 0
  assert(step > 0);
  for (int done = 0; done < 4; done += step)
    exchange(x, done);
}
