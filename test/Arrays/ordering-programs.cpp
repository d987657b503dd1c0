// Scans, sorts and scatters among the other array functions, and inside loops.
// SLOW: the programs have many steps.
// RUN: %python %S/Inputs/ordering_programs.py %s %t
// RUN: %python %S/Inputs/ordering_programs.py %s %t --host "%cxx"
// RUN: %python %S/Inputs/scans.py %S/scans.cpp %t -O0
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void sample(view<const float> logits, int k, float chance, view<int> token) {
  auto [best, tokens] = top_k(logits, k);
  auto running = cumsum(exp(best - best[0]));
  token[0] = tokens[searchsorted(running, chance * running[k - 1])];
}

[[vkk::array_kernel]] void ranks(view<const int> x, view<int> out) {
  out[argsort(concatenate(x, -x))] = arange(out.size());
}

[[vkk::array_kernel]] void of_a_product(view<const int, 2> a, view<int, 2> out, view<int, 2> top) {
  out = cumsum<int>(matmul(a, transpose(a)) + triu(eye<int>(a.extent(0))), axis<0>);
  top = top_k(pad(a, 1, 2), 3, axis<0>).indices;
}

/// Keeps the elements above the mean of those that are left, until few are.
[[vkk::array_kernel]] void thin_out(view<int> x, view<int> rounds) {
  int left = x.size(), round = 0;
  for (; left > 10; ++round) {
    auto is_left = arange(x.size()) < left;
    long mean = sum(where(is_left, x, 0)) / left;
    left = compress(is_left && x > mean, x, x);
  }
  rounds[0] = round;
}

[[vkk::array_kernel]] void sum_repeatedly(view<unsigned> x, int rounds) {
  for (int round = 1; round <= rounds; ++round)
    x(slice(round, none)) = cumsum<unsigned>(sort(x(slice(round, none))));
}

/// 36 bytes, which takes workgroups of another size.
struct matrix3 {
  unsigned at[3][3];
};

[[vkk::array_kernel]] void matrix_products(view<const unsigned, 3> m, view<unsigned> corners) {
  auto matrices = generate(
      [=](index_t k) {
        matrix3 one;
        for (int i = 0; i < 9; ++i)
          one.at[i / 3][i % 3] = m(k, i / 3, i % 3);
        return one;
      },
      m.extent(0));
  auto times = [](const matrix3& a, const matrix3& b) {
    matrix3 product{};
    for (int i = 0; i < 3; ++i)
      for (int j = 0; j < 3; ++j)
        for (int k = 0; k < 3; ++k)
          product.at[i][j] += a.at[i][k] * b.at[k][j];
    return product;
  };
  corners = map([](const matrix3& product) { return product.at[0][2]; }, scan(times, matrices));
}

[[vkk::array_kernel]] void in_three_axes(view<int, 3, strided> a, view<const short, 2> indices,
                                         view<const bool, 2> mask, view<int, 2> picked) {
  add_at(a, indices, arange(a.extent(2)));
  a[indices[0]] += 1;
  compress(mask, a, picked);
}
