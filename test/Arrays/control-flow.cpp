// Loops, conditions and scalar code around array statements give NumPy's results.
// RUN: %python %S/Inputs/control_flow.py %s %t
// RUN: %python %S/Inputs/control_flow.py %s %t --host "%cxx"
// ALSO-ON-OPENCL:
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void time_steps(view<int> a, view<int> b, int steps) {
  for (int t = 0; t < steps; ++t) {
    b(slice(1, -1)) = (a(slice(none, -2)) + a(slice(2, none)) + t) % 1000;
    a(slice(1, -1)) = b(slice(1, -1));
  }
}

[[vkk::array_kernel]] void forward_substitution(view<const double, 2> l, view<const double> b,
                                                view<double> x) {
  for (int i = 0; i < b.size(); ++i)
    x[i] = (b[i] - dot(l(i, slice(i)), x(slice(i)))) / l(i, i);
}

[[vkk::array_kernel]] void cholesky(view<double, 2> a) {
  for (int i = 0; i < a.extent(0); ++i) {
    for (int j = 0; j < i; ++j) {
      a(i, j) -= dot(a(i, slice(j)), a(j, slice(j)));
      a(i, j) /= a(j, j);
    }
    a(i, i) = sqrt(a(i, i) - dot(a(i, slice(i)), a(i, slice(i))));
  }
}

// The sizes of its temporaries change from round to round.
[[vkk::array_kernel]] void halving(view<int> a, view<int> rounds) {
  int count = 0;
  for (int n = a.size(); n > 1; n = (n + 1) / 2, ++count) {
    auto upper = eval(a(slice((n + 1) / 2, n)));
    auto doubled = eval(2 * upper);
    a(slice(n / 2)) += doubled(slice(none, none, -1)) - upper;
  }
  rounds[0] = count;
}

[[vkk::array_kernel]] void branches(view<int> a, int mode, float limit) {
  if (mode == 0)
    return;
  int shift = 1;
  switch (mode) {
  case 1: a = -a; break;
  case 2: shift = int(sum(a)); [[fallthrough]];
  default: a *= 2;
  }
  if (limit > 0.5f && max(a) > 3)
    a += shift;
  else if (a[0] % 2 == 0)
    a(slice(none, none, 2)) = shift;
}

[[vkk::array_kernel]] void collatz(view<int> a, view<int> rounds) {
  int count = 0;
  while (any(a != 1)) {
    a = where(a == 1, 1, where(a % 2 == 0, a / 2, 3 * a + 1));
    ++count;
  }
  rounds[0] = count;
}

// The host runs ahead of the device, past the end of `history`.
[[vkk::array_kernel]] void nested_exits(view<int> a, view<int> history, int limit, int stop) {
  for (int round = 0; round < limit; ++round) {
    if (round % 3 == 1)
      continue;
    int inner = 0;
    do {
      a += round + inner;
      if (a[0] > stop)
        return;
    } while (++inner < 5 && sum(a) % 4 != 0);
    history[round] = inner;
    if (min(a) > 100)
      break;
  }
  a = -a;
}

[[vkk::array_kernel]] void carried(view<float> a, int steps) {
  float time = 0.5f;
  unsigned long seed = 1;
  for (int t = 0; t < steps; ++t) {
    a = map([&](float x) { return x + time + float(t); }, a) + float(seed >> 60);
    time *= 1.5f;
    seed = seed * 6364136223846793005UL + 1442695040888963407UL;
  }
  a += time;
}

[[vkk::array_kernel]] void swapped(view<int> a, view<int> out, int steps) {
  view<int> now = a;
  view<int> next = empty<int>(a.size());
  for (int t = 0; t < steps; ++t) {
    next = now(slice(none, none, -1)) + int(max(now)) % 7;
    swap(now, next);
  }
  out.assign(now);
}

[[vkk::array_kernel]] void pivoted(view<int, 2> m) {
  for (auto row : m) {
    auto best = m[argmax(m(slice(), 0))];
    auto kept = eval(best);
    best -= row;
    row += kept / 2;
  }
}

[[vkk::array_kernel]] void scalar_loops(view<int> a, view<int> out) {
  int counts[4] = {};
  a += 1;
  for (int i = 1; i < a.size(); ++i) {
    a[i] = (a[i] + a[i - 1]) % 50;
    ++counts[a[i] % 4];
  }
  int first = 0;
  while (first < a.size() && a[first] < 40)
    ++first;
  out = a * first + counts[1];
  out += counts[sum(out) % 4];
}

[[vkk::array_kernel]] void layers(view<const int> first, view<const int> second, view<int> x) {
  view<const int> weights[] = {first, second, first};
  for (auto w : weights)
    x = x * w + 1;
}

[[vkk::array_kernel]] void padded_tree(view<const int> a, view<int> out) {
  int size = 1;
  while (size < a.size())
    size *= 2;
  auto tree = zeros<int>(size);
  tree(slice(a.size())) = a;
  for (; size > 1; size /= 2)
    tree(slice(size / 2)) = 3 * tree(slice(0, size, 2)) - tree(slice(1, size, 2));
  out[0] = tree[0];
}

[[vkk::array_kernel]] void eliminate(view<int, 2> m) {
  for (int k = 0; k + 1 < m.extent(0); ++k) {
    slice rest(k + 1, none);
    m(rest, rest) = (m(rest, rest) + outer(m(rest, k), m(k, rest))) % 97;
    m(slice(), slice(k, k + 1)) += m(slice(), slice(-1, none));
    m(slice(1, none), slice(2)) = m(slice(-1), slice(k / 2, k / 2 + 2));
  }
}

[[vkk::array_kernel]] void guarded(view<int> a, int n) {
  a += 1;
  assert(sum(a) < 100);
  for (int i = 0; i < n; ++i)
    a(slice(i, i + 2)) += a(slice(2));
}
