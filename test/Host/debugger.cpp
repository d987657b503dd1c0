// gdb stops in one invocation after a barrier, shows its variables, and finds a fault's stack.
// REQUIRES: gdb
// RUN: %cxx -std=c++20 -g -gdwarf-4 -DVKK_CHECK_BOUNDS -I %root/include %s -o %t
// RUN: gdb -nx -batch -ex 'break debugger.cpp:%(line+13) if me == 2' -ex run -ex 'print mirrored' \
// RUN:   -ex 'break vkk::host::on_fault' -ex continue -ex backtrace %t 2>&1 | FileCheck %s
// CHECK: $1 = 50
// CHECK: on_fault {{.*}}index 4 is out of bounds for extent 4
#include <vkk/kernel.h>

[[vkk::kernel]] void mirror(vkk::view<int> out) {
  int me = vkk::local_id();
  auto tile = vkk::shared<int, 8>();
  tile[me] = 10 * me;
  vkk::barrier();
  int mirrored = tile[7 - me];
  // CHECK: in mirror {{.*}}debugger.cpp:[[#@LINE+1]]
  out[me] = mirrored;
}

int main() {
  int out[4];
  vkk::host::launch(mirror, {.global = 8, .local = 8}, out);
}
