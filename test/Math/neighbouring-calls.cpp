// Calls that share one rare branch give what each gives alone, whichever needs its long path.
// lavapipe does not fuse Fma, so its `/` and `sqrt` always need theirs; PoCL's seldom do.
// SLOW: it compiles much of the math library.
// RUN: vkkc %s --target=vulkan1.2,opencl -o %t.shared
// RUN: vkkc %s --target=vulkan1.2,opencl -O0 -o %t.alone
// RUN: %python %S/Inputs/check_neighbours.py %t.shared %t.alone %t.scratch
// RUN: env VKK_BACKEND=opencl %python %S/Inputs/check_neighbours.py %t.shared %t.alone %t.scratch
#include <vkk/kernel.h>

template <class T> static void evaluate(vkk::view<const T, 2> in, vkk::view<T, 2> out) {
  int i = vkk::global_id();
  T a = in(i, 0), b = in(i, 1), c = in(i, 2);
  T logarithm = vkk::log(a), mixed = vkk::cbrt(vkk::exp(logarithm) - b) + vkk::erf(c);
  T wave = vkk::sin(b) * vkk::cos(vkk::fmin(c, vkk::log2(a))) + vkk::log10(vkk::exp2(mixed));
  out(i, 0) = logarithm;
  out(i, 1) = mixed;
  out(i, 2) = wave;

  T root = vkk::sqrt(a), quotient = b / c, both = quotient / root;
  out(i, 3) = root;
  out(i, 4) = quotient;
  out(i, 5) = both;

  // The counts leave every remainder when the loops are unrolled.
  T logarithms = 0, quotients = 0;
  for (int k = 0; k < i % 11; ++k)
    logarithms += vkk::log(in(k, i % 3) + a);
  for (int k = 0; k < i % 11; ++k)
    quotients += b / vkk::sqrt(in(k, i % 3) + a);
  out(i, 6) = logarithms;
  out(i, 7) = quotients;
}

[[vkk::kernel]] void float32(vkk::view<const float, 2> in, vkk::view<float, 2> out) {
  evaluate(in, out);
}

[[vkk::kernel]] void float64(vkk::view<const double, 2> in, vkk::view<double, 2> out) {
  evaluate(in, out);
}
