// The sorts, merges and partitions that replace libc++'s agree with NumPy.
// ALSO-ON-OPENCL:
// RUN: env PYTHONPATH=%S/../Language/Inputs %python %S/Inputs/sorting.py %s %t %cxx
#include <algorithm>
#include <array>
#include <functional>
#include <vkk/kernel.h>

static_assert([] {
  std::array values{3, 1, 2};
  std::ranges::sort(values);
  return values == std::array{1, 2, 3};
}());

/// The low byte of an element tells equal keys apart.
static int key(int element) { return element >> 8; }
static bool by_key(int a, int b) { return key(a) < key(b); }

/// Invocation n works on the first n elements of each of its rows.
[[vkk::kernel]] void rearrange(vkk::view<int, 3> rows, vkk::view<int, 2> counts) {
  int n = vkk::global_id();
  auto row = [&](int k) { return vkk::view<int>(rows[n][k].data(), n); };
  std::sort(row(0).begin(), row(0).end());
  std::ranges::sort(row(1), std::greater<>());
  std::stable_sort(row(2).begin(), row(2).end(), by_key);
  std::ranges::stable_sort(row(3), std::greater<>(), key);
  int calls = 0;
  auto is_small = [&](int element) { return ++calls, key(element) < 3; };
  counts(n, 0) =
      int(std::stable_partition(row(4).begin(), row(4).end(), is_small) - row(4).begin());
  counts(n, 1) = int(std::ranges::stable_partition(row(5), is_small).size());
  counts(n, 2) = calls;
  std::inplace_merge(row(6).begin(), row(6).begin() + n / 3, row(6).end(), by_key);
  std::ranges::inplace_merge(row(7), row(7).end() - n / 5, {}, key);
  std::nth_element(row(8).begin(), row(8).begin() + n / 2, row(8).end());
  std::partial_sort(row(9).begin(), row(9).begin() + n / 2, row(9).end());
}

[[vkk::kernel]] void private_floats(vkk::view<float, 2> rows) {
  std::array<float, 25> own{};
  std::ranges::copy(rows[vkk::global_id()], own.begin());
  std::sort(own.begin(), own.end());
  std::ranges::copy(own, rows[vkk::global_id()].begin());
}
