// Random numbers have the same bits everywhere, whatever the options for floating point.
// RUN: %python %S/Inputs/random_numbers.py %s %t --fast-math
// RUN: %python %S/Inputs/random_numbers.py %s %t --host "%cxx" -O1 -march=native -ffp-contract=fast
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void floats(long seed, view<float, 2, strided> u, view<float, 2, strided> z) {
  u = uniform<float>(seed, u.extent(0), u.extent(1));
  z = normal<float>(seed, z.extent(0), z.extent(1));
}

[[vkk::array_kernel]] void doubles(long seed, view<double, 2> u, view<double, 2> z) {
  u = uniform<double>(seed, u.extent(0), u.extent(1));
  z = normal<double>(seed, z.extent(0), z.extent(1));
}

[[vkk::array_kernel]] void rounds(int count, view<float> out) {
  out = 0;
  for (int round = 0; round < count; ++round)
    out = maximum(out, uniform<float>(round, 3, out.size())[2]);
}

[[vkk::kernel]] void alone(int seed, view<float> out) {
  out = flip(uniform<half>(seed, out.size()));
  out[0] = uniform<bfloat16>(seed);
}
