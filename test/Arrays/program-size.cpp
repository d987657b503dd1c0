// A bundle and its scratch memory grow with the program, and no faster.
// RUN: vkkc %s -o %t.vkk
// RUN: vkkc %S/Inputs/nested-stencil.cpp -o %t.stencil.vkk
// RUN: %python %S/Inputs/program_size.py %t.vkk %t.stencil.vkk
#include <vkk/arrays.h>

using namespace vkk;

template <int Rounds> [[vkk::array_kernel]] void repeated(view<int> a) {
  for (int round = 0; round < Rounds; ++round)
    a = 2 * a % 1001 + round;
}
VKK_EXPORT(twice, repeated<2>);
VKK_EXPORT(often, repeated<1000>);

static auto turned(view<const int, 2> m) { return eval(transpose(m) + 1); }

[[vkk::array_kernel]] void chain(view<int, 2> m) {
  m = turned(turned(turned(turned(turned(turned(m))))));
}
