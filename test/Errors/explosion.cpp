// Inlining that doubles forty times is refused, by the name of the function.
// RUN: not vkkc %s -o %t 2>&1 | FileCheck %s
// CHECK: explosion.cpp:{{.*}} error: inlining '{{.*}}doubling<{{[0-9]+}}>{{.*}}past the limit of 250000 instructions
// CHECK: note: 'doubling<40>' is called from 'explodes' here
#include <vkk/kernel.h>

template <int Depth> [[gnu::always_inline]] inline unsigned doubling(unsigned x) {
  if constexpr (Depth == 0)
    return x * x + 1;
  else
    return doubling<Depth - 1>(doubling<Depth - 1>(x) ^ Depth);
}

[[vkk::kernel]] void explodes(unsigned* x) { x[0] = doubling<40>(x[1]); }
