// NumPy takes any byte but 0 for true, so a kernel must too.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t
// RUN: %python %S/Inputs/odd_bools.py %t
#include <vkk/kernel.h>

struct Inner {
  bool flags[2];
};

struct Outer {
  unsigned char number;
  Inner inner;
};

[[vkk::kernel]] void count(Outer one, const Outer* many, const bool* flags, int* out) {
  int i = vkk::global_id();
  out[i] = one.number + one.inner.flags[i] + many[i].inner.flags[0] + many[i].inner.flags[1] +
           many[i].number + flags[i];
}
