// Bad indices, and an output that is too short, are faults under --check=bounds and in host mode.
// SLOW: it launches a kernel for each fault.
// RUN: %python %S/Inputs/scatter_faults.py %s %t --check=bounds
// RUN: %python %S/Inputs/scatter_faults.py %s %t --host "%cxx"
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void put(view<int> a, view<const long> indices) { a[indices] = 7; }

[[vkk::array_kernel]] void add(view<int> a, view<const long> indices) { add_at(a, indices, 7); }

[[vkk::array_kernel]] void count(view<const int> indices, view<int> a) {
  a = bincount(indices, a.size());
}

[[vkk::array_kernel]] void positives(view<const int> x, view<const int> y, view<int> a) {
  compress(x > 0, y, a);
}
