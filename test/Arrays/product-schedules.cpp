// What is recognized as a product. The compiler knows the headers' operations by their names, so
// this also fails if one of those changes.
// RUN: vkkc %s -o %t --explain | FileCheck %s
// RUN: FileCheck %s --check-prefix=MATRICES < %t/manifest.json
#include <vkk/arrays.h>

using namespace vkk;

// CHECK-LABEL: spelled_out:
// CHECK-NEXT: multiplies in tiles, with cooperative matrices {{.*}} 0 batch, 1 row, 1 column, 1 summed
// CHECK-NEXT: multiplies straight from memory
// MATRICES-COUNT-4: "matrices"
[[vkk::array_kernel]] void spelled_out(view<const half, 2> a, view<const half, 2> b,
                                       view<float, 2> c) {
  c = sum(a(slice(), slice(), newaxis) * b, axis<1>);
}

// CHECK-LABEL: heads:
// CHECK-NEXT: multiplies straight from memory (axes: 1 batch, 0 row, 1 column, 1 summed){{$}}
[[vkk::array_kernel]] void heads(view<const float, 2> q, view<const float, 3> k, view<float, 2> s) {
  s = dot(q(slice(), newaxis), k, axis<2>);
}

// CHECK-LABEL: causal:
// CHECK-NEXT: makes two products and the reductions between them in one pass
// CHECK-NEXT: otherwise: multiplies in tiles
[[vkk::array_kernel]] void causal(view<const float, 2> x, view<float, 2> y) {
  auto position = arange(x.extent(0));
  auto s = where(position(slice(), newaxis) >= position, matmul(x, transpose(x)), -1e30F);
  auto e = exp(s - max(s, axis<1>, keepdims));
  y = matmul(e * (1 / sum(e, axis<1>, keepdims)), x);
}
