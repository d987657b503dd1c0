// Products whose terms, factors or surroundings are unusual.
// SLOW: it builds many pipelines.
// RUN: %python %S/Inputs/product_operands.py %s %t
#include <vkk/arrays.h>

#include <cassert>

using namespace vkk;

[[vkk::array_kernel]] void captured(view<const int, 2> codes, view<const float> table,
                                    view<const float, 2> b, view<float, 2> c) {
  auto decode = [table](int code) {
    assert(code >= 0);
    return table[code];
  };
  c = matmul(map(decode, codes), b);
}

[[vkk::array_kernel]] void nearest(view<const float, 2> a, view<const float, 2> b, view<int, 2> c) {
  c = argmin(abs(a(slice(), slice(), newaxis) - b), axis<1>);
}

[[vkk::array_kernel]] void weighted(view<const float, 3> a, view<const float> weights,
                                    view<const float> scales, view<float, 3> c) {
  auto difference = a(slice(), slice(), newaxis) - a(slice(), newaxis);
  c = sum(difference * difference * weights * scales(slice(), newaxis, newaxis, newaxis), axis<3>);
}

[[vkk::array_kernel]] void channels_first(view<const float, 4> x, view<const float, 4> w,
                                          view<float, 4> y) {
  y = einsum<"nchwij,ocij->nohw">(sliding_window(x, 2, axis<2, 3>), w);
}

[[vkk::array_kernel]] void updated(view<float, 2> a, int k) {
  a(slice(k, none), slice(k, none)) -=
      matmul(a(slice(k, none), slice(k)), a(slice(k), slice(k, none)));
}

[[vkk::array_kernel]] void lower(view<const float, 2> q, view<const float, 2> v, view<float, 2> y) {
  auto s = tril(matmul(q, transpose(q)));
  y = transpose(matmul(s - max(s, axis<1>, keepdims), matmul(q, v)));
}

[[vkk::array_kernel]] void powers(view<const int, 2> a, view<int, 2> c) {
  auto power = eval(a);
  while (max(power) < 1000)
    power = matmul(power, a);
  c = power;
}
