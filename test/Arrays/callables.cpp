// What a callable reads for itself counts as overlap: a fault on a device, and NumPy's result on
// the host, where it cannot be seen.
// ALSO-ON-OPENCL:
// Intel's OpenCL vectorizer crashes on this; see docs/drivers.md.
// RUN: export CL_CONFIG_USE_VECTORIZER=false
// RUN: env PYTHONPATH=%S/../Language/Inputs %python %S/Inputs/callables.py %s %t %cxx
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::kernel]] void by_reference(view<int> a, view<const int> at) {
  a = map([&](int index) { return a[index]; }, at) + 100;
}

[[vkk::kernel]] void by_operand(view<int> a, view<const int> at) {
  a = map([](const int* table, int index) -> const int& { return table[index]; }, a.data(), at) +
      100;
}

struct Triple {
  int first, second, third;
};

// Whole records, in a private array, under a reduction.
[[vkk::kernel]] void in_local(view<int> a, view<const int> at) {
  auto kept = local<Triple, 4>();
  for (int k = 0; k < 4; ++k)
    kept[k] = {0, a[k], 0};
  auto copied = map([&](int index) { return kept[index]; }, at(slice(), newaxis));
  auto seconds = field(kept, &Triple::second);
  seconds = sum(map([](Triple each) { return each.second; }, copied), axis<1>) + 100;
  a = seconds;
}

[[vkk::kernel]] void other_rows(view<int, 2> m, view<const int> at) {
  m[1] = map([=](int index) { return m(0, index) + m(2, index); }, at);
}

[[vkk::kernel]] void two_arguments(view<const int> table, view<const int> at, view<int> out) {
  out = map([=](int index) { return table[index]; }, at);
}
