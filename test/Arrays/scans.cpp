// Scans against NumPy, on shapes that end inside a tile, a part and a block of tiles.
// SwiftShader takes minutes to compile these kernels.
// UNSUPPORTED: on-swiftshader
// RUN: %python %S/Inputs/scans.py %s %t
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void sums(view<const float, 2, strided> x, view<float, 2> out) {
  out = cumsum(2 * x);
}

[[vkk::array_kernel]] void in_place(view<int> x) { x = cumsum<int>(x); }

[[vkk::array_kernel]] void products(view<const int, 3, strided> x, view<long, 3> out) {
  out = cumprod(x, axis<1>);
}

/// The map `x -> scale * x + shift`. Composing two depends on their order.
struct affine {
  unsigned scale, shift;
};

template <int Axis> auto recurrence(const auto& scales, const auto& shifts) {
  auto maps =
      map([](unsigned scale, unsigned shift) { return affine{scale, shift}; }, scales, shifts);
  auto then = [](affine a, affine b) {
    return affine{a.scale * b.scale, a.shift * b.scale + b.shift};
  };
  return map([](affine whole) { return whole.shift; }, scan(then, maps, axis<Axis>));
}

[[vkk::array_kernel]] void along_rows(view<const unsigned, 2> a, view<const unsigned, 2> b,
                                      view<unsigned, 2> out) {
  out = recurrence<1>(a, b);
}

[[vkk::array_kernel]] void down_columns(view<const unsigned, 2> a, view<const unsigned, 2> b,
                                        view<unsigned, 2> out) {
  out = recurrence<0>(a, b);
}

[[vkk::array_kernel]] void of_a_reduction(view<const int, 2> x, view<int> out) {
  out = scan([](int a, int b) { return a < b ? b : a; }, min(x, axis<1>));
}
