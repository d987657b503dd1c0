// Corners of C++ and of Clang's extensions: each needs a pass to handle a form that is seldom seen.
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t members --global 1 'x=[0,4,1]' --print x | FileCheck %s --check-prefix=MEMBERS
// MEMBERS: x = [20, 4, 2]
// RUN: vkkc-run %t vectors --global 1 'x=[[0,0,0,0],[8,6,4,2],[2,0,5,1]]' --print x | FileCheck %s --check-prefix=VECTORS
// VECTORS: x = {{\[\[}}-1, -1, 20, -1], [2, 4, 6, 8], [4, 0, 0, 2]]
// RUN: vkkc-run %t wide --global 1 'x=[-1000000007,13]' --print x | FileCheck %s --check-prefix=WIDE
// WIDE: x = [-69961132374794, 13]
// RUN: vkkc-run %t Holder::swap --global 1 'x=[4660]' --print x | FileCheck %s --check-prefix=SWAP
// SWAP: x = [13330]
#include <vkk/kernel.h>

struct Counter {
  int count;
  int plus(int v) const { return count + v; }
  int times(int v) const { return count * v; }
};
struct Base {
  virtual ~Base() = default;
  virtual int number() const { return 1; }
};
struct Derived : Base {
  int number() const override { return 2; }
};

[[vkk::kernel]] void members(int* x) {
  auto method = x[0] ? &Counter::plus : &Counter::times;
  x[0] = (Counter{x[1]}.*method)(5);
  Base base;
  Derived derived;
  x[2] = (x[2] ? &derived : &base)->number();
}

using int4 = int __attribute__((ext_vector_type(4)));

[[vkk::kernel]] void vectors(int4* x) {
  x[0] = x[1] > x[2];
  x[0][x[2].x] = __builtin_reduce_add(x[1]);
  x[2] = x[1] / x[2];
  x[1] = x[1].wzyx;
}

extern "C" [[vkk::kernel]] void wide(long* x) {
  _BitInt(100) value = x[0];
  x[0] = long(value * value * value / x[1] >> 40);
}

struct Holder {
  [[vkk::kernel]] static void swap(int* x);
};
void Holder::swap(int* x) { x[0] = short(__builtin_bswap16(x[0])); }
