// Views index, slice, transpose and reshape as NumPy's arrays do.
// ALSO-ON-OPENCL:
// RUN: %python %S/Inputs/views.py %s %t %cxx
#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>
#include <span>
#include <vkk/kernel.h>

using vkk::newaxis, vkk::none, vkk::slice, vkk::view;

static_assert(std::ranges::contiguous_range<view<int>> && std::ranges::borrowed_range<view<int>>);
static_assert(std::ranges::random_access_range<view<int, 1, vkk::strided>>);
static_assert(std::ranges::random_access_range<view<const int, 3>>);
static_assert(std::is_trivially_copy_constructible_v<view<int, 2>>);
static_assert(!std::is_copy_assignable_v<view<int>>);
static_assert(!std::is_convertible_v<view<const int>, view<int>>);
static_assert(!std::is_convertible_v<view<int, 2>, view<int, 2, vkk::column_major>>);

/// Writes the extents and then the elements, in row-major order.
struct Dump {
  int* next;

  template <class View> void operator()(const View& array) {
    for (int axis = 0; axis < View::rank; ++axis)
      *next++ = array.extent(axis);
    elements(array);
  }

  void elements(int value) { *next++ = value; }
  template <class View> void elements(const View& array) {
    for (auto&& row : array)
      elements(row);
  }
};

static slice::bound bound(int value) { return value == 99 ? slice::bound(none) : value; }

[[vkk::kernel]] void every_slice(view<const int> a, view<const int, 2> cases, view<int, 2> out) {
  int i = vkk::global_id();
  Dump{out[i].data()}(a(slice(bound(cases(i, 0)), bound(cases(i, 1)), bound(cases(i, 2)))));
}

template <class Layout> [[vkk::kernel]] void shapes(view<const int, 3, Layout> a, int* out) {
  Dump dump{out};
  dump(a);
  dump(a[1]);
  dump(a[1][2]);
  dump(a(2));
  dump(a(slice(1, 3), -1, newaxis, slice(none, none, -2)));
  dump(a(newaxis, slice(2), slice(3, 1)));
  dump(a(slice(), slice(), 4)(slice(none, none, -1), slice(1, none)));
  dump(vkk::transpose(a));
  dump(vkk::transpose<1, 2, 0>(a));
  dump.elements(a(2, 1, 3));
  dump.elements(a.size());
  dump.elements(int(std::ranges::size(a)));
}
VKK_EXPORT(shapes_row_major, shapes<vkk::row_major>);
VKK_EXPORT(shapes_column_major, shapes<vkk::column_major>);
VKK_EXPORT(shapes_strided, shapes<vkk::strided>);

[[vkk::kernel]] void rank_six(view<const int, 6> a, int rows, int* out) {
  Dump dump{out};
  dump(a(1, slice(), 0, slice(), 1));
  dump(vkk::reshape(a, rows, -1));
  dump(vkk::reshape(a(slice(1, 2)), -1));
  dump.elements(a(1, 2, 0, 1, 1, 2));
}

[[vkk::kernel]] void algorithms(view<int, 2> a, int* out) {
  std::ranges::sort(a(slice(), 0));
  auto backwards = a(slice(none, none, -1), 1);
  std::stable_sort(backwards.begin(), backwards.end());
  std::span<const int> row = a[2];
  out[0] = std::accumulate(row.begin(), row.end(), 0);
  out[1] = int(std::find_if(a.begin(), a.end(), [](view<int> r) { return r[0] > 0; }) - a.begin());
  auto first = a[0], second = a[1];
  swap(first, second);
  out[2] = first[2];
}

static int weighted_sum(view<const int> values) {
  int total = 0;
  for (int k = 0; k < values.size(); ++k)
    total += values[k] * (k + 1);
  return total;
}

constexpr int primes[] = {2, 3, 5, 7};

[[vkk::kernel]] [[vkk::workgroup_size(1, 1, 1)]] void any_memory(view<const int> a, int step,
                                                                 int* out) {
  auto in_shared = vkk::shared<int, 4>();
  auto in_local = vkk::local<int, 4>();
  std::array<int, 3> in_array{a[5], a[4], a[3]};
  in_shared.assign(a(slice(1, 5)));
  in_local = a(slice(none, 1, -1));
  out[0] = weighted_sum(a);
  out[1] = weighted_sum(in_shared);
  out[2] = weighted_sum(in_local);
  out[3] = weighted_sum(in_array);
  out[4] = weighted_sum(primes);
  out[5] = weighted_sum(a(slice(2, 6, step)));
}

struct Pair {
  int first, second;
};
struct Record {
  int key;
  Pair pair;
};

[[vkk::kernel]] void records(view<int, 2> words, int* out) {
  view<Record> all(reinterpret_cast<Record*>(words.data()), words.extent(0));
  vkk::field(all, &Record::key) = 7;
  auto pairs = vkk::field(all(slice(none, none, -1)), &Record::pair);
  Dump{out}(vkk::field(pairs, &Pair::second));
  pairs[0] = {-1, -2};
}

[[vkk::kernel]] void assign(view<int, 2> a, view<const int> row, view<const float, 2> column) {
  a(slice(0, 2)) = row;
  a(slice(2, 4)) = column;
  a[4] = 9;
  a[5] = a[0];
}

/// Each case is the start and step of the target, and then of the source.
[[vkk::kernel]] void overlap(view<int> a, int count, int to, int to_step, int from, int from_step) {
  using strided_view = view<int, 2, vkk::strided>;
  strided_view(&a[to], {2, count}, {count * to_step, to_step}) =
      strided_view(&a[from], {2, count}, {count * from_step, from_step});
}
