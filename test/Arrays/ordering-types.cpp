// Scans, sorts and scatters of every type of element, on a device and in host mode.
// SLOW: it compiles these kernels once for each of fourteen types.
// RUN: %python %S/Inputs/ordering_types.py %s %t
// RUN: %python %S/Inputs/ordering_types.py %s %t --host "%cxx"
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

#include <complex>

using namespace vkk;

#ifndef ELEMENT
#define ELEMENT float
#define STORED float
#define TOTAL float
#endif

// NumPy has no bfloat16, so such an array comes as its bits.
using T = ELEMENT;
using stored = STORED;
using total = TOTAL;

inline view<T> elements(view<stored> x) { return {reinterpret_cast<T*>(x.data()), x.size()}; }

[[vkk::array_kernel]] void sorted(view<stored> x, view<int> order) {
#ifndef UNORDERED
  order = argsort(elements(x));
  elements(x) = sort(elements(x));
#endif
}

[[vkk::array_kernel]] void sums(view<stored> x, view<const int> indices, view<total> running,
                                view<total> bins, view<stored> added, view<stored> picked) {
  running = cumsum(elements(x));
  bins = bincount(indices, bins.size(), elements(x));
  add_at(elements(added), indices, elements(x));
  compress(indices > 2, elements(x), elements(picked));
}
