// Pointers into arguments that share a buffer compare as on the host, a pointer may step just
// before its array, and one keeps its meaning as an integer.
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t relate --global 1 'a=[1,2,3]' b=@a out=zeros:3 --print out | FileCheck %s
// CHECK: out = [1, 2, 1]
// RUN: vkkc-run %t same --global 1 'a=[1]' 'b=[1]' --print a | FileCheck %s --check-prefix=APART
// APART: a = [0]
// RUN: vkkc-run %t backwards --global 1 'a=[1,2,3,4]' --print a | FileCheck %s --check-prefix=BACK
// BACK: a = [10, 9, 7, 4]
// RUN: vkkc-run %t shift --global 1 'a=[1,2,3,4,5,6]' b=@a n=5 --print a | FileCheck %s --check-prefix=MOVE
// MOVE: a = [1, 1, 2, 3, 4, 5]
// RUN: vkkc-run %t tagged --global 2 'a=[0,1]' 'b=[5,6]' --print a | FileCheck %s --check-prefix=TAGGED
// TAGGED: a = [40, 106]
#include <cstdint>
#include <cstring>
#include <vkk/kernel.h>

[[vkk::kernel]] void relate(const int* a, const int* b, int* out) {
  out[0] = a == b;
  out[1] = int(b + 2 - a);
  out[2] = a < b + 1;
}

[[vkk::kernel]] void same(int* a, const int* b) { a[0] = a == b; }

[[vkk::kernel]] void backwards(vkk::view<int> a) {
  int sum = 0;
  for (int* p = a.data() + a.size() - 1; p >= a.data(); --p)
    *p = sum += *p;
}

[[vkk::kernel]] void shift(int* a, const int* b, int n) { std::memmove(a + 1, b, n * sizeof(int)); }

[[vkk::kernel]] void tagged(int* a, const int* b) {
  int i = vkk::global_id();
  int own = 40;
  std::uintptr_t word = reinterpret_cast<std::uintptr_t>(a[i] ? b + 1 : &own) | unsigned(a[i]);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the round trip under test
  a[i] = *reinterpret_cast<const int*>(word & ~std::uintptr_t(1)) + 100 * int(word & 1);
}
