// SLOW: its kernels take long to compile.
// RUN: vkkcc %s -o %t && %t
// Each key carries its first place as its value, which shows whether a sort is stable.

#include "Inputs/results.h"

#include <algorithm>
#include <cub/cub.cuh>
#include <cuda_fp16.h>
#include <numeric>

constexpr int items = 3;

/// Keys with many repeats, and for floats with both zeros.
template <class Key> __host__ __device__ Key key_at(int place) {
  int whole = sample(place) / 4;
  float small = whole * (place % 2 ? 1.0f : -1.0f);
  if constexpr (std::is_same<Key, long long>::value)
    return static_cast<long long>(small) * 0x123456789abcd;
  else if constexpr (std::is_same<Key, unsigned>::value)
    return place * 0x9e3779b9u;
  else
    return static_cast<Key>(small);
}

template <class Key> struct Tile {
  Key keys[items];
  int places[items];

  __device__ Tile() {
    for (int item = 0; item < items; ++item) {
      places[item] = linear_thread() * items + item;
      keys[item] = key_at<Key>(places[item]);
    }
  }
  __device__ void report(Table& out) const {
    bool together[items];
    for (int item = 0; item < items; ++item)
      together[item] = keys[item] == key_at<Key>(places[item]);
    out.put(places);
    out.put(together);
  }
};

/// The places of the first `valid` of each `run` of `count` keys, in the order of `less`.
template <class Key, class Less> std::vector<int> order(int count, int run, int valid, Less less) {
  std::vector<int> places(count);
  std::iota(places.begin(), places.end(), 0);
  for (auto first = places.begin(); first != places.end(); first += run)
    std::stable_sort(first, first + valid,
                     [&](int a, int b) { return less(key_at<Key>(a), key_at<Key>(b)); });
  return places;
}

template <class Key, int DimX, int DimY, bool Descending> __global__ void radix_sort(Table out) {
  using Sort = cub::BlockRadixSort<Key, DimX, items, int, 4, true, cub::BLOCK_SCAN_WARP_SCANS,
                                   cudaSharedMemBankSizeFourByte, DimY>;
  __shared__ typename Sort::TempStorage room;
  Tile<Key> tile;
  if (Descending)
    Sort(room).SortDescending(tile.keys, tile.places);
  else
    Sort(room).Sort(tile.keys, tile.places);
  tile.report(out);
}

template <class Key, int DimX, int DimY, bool Descending> void test_radix_sort() {
  constexpr int count = DimX * DimY * items;
  Results results(count);
  radix_sort<Key, DimX, DimY, Descending><<<1, dim3(DimX, DimY)>>>(results.table());
  auto places =
      order<Key>(count, count, count, [](Key a, Key b) { return Descending ? b < a : a < b; });
  EXPECT(results, count, places[i]);
  EXPECT(results, count, true);
}

__global__ void sort_some_bits(Table out, int begin_bit, int end_bit) {
  Tile<unsigned> tile;
  cub::BlockRadixSort<unsigned, 40, items>().SortBlockedToStriped(tile.keys, begin_bit, end_bit);
  out.put(tile.keys);
}

void test_some_bits() {
  Results results(120);
  sort_some_bits<<<1, 40>>>(results.table(), 9, 15);
  auto places = order<unsigned>(
      120, 120, 120, [](unsigned a, unsigned b) { return (a >> 9 & 63) < (b >> 9 & 63); });
  EXPECT(results, 120, key_at<unsigned>(places[i % items * 40 + i / items]));
}

struct Greater {
  __host__ __device__ bool operator()(const float& a, const float& b) const { return a > b; }
};

__global__ void merge_sort(Table out, int valid) {
  using Sort = cub::BlockMergeSort<float, 16, items, int, 4>;
  using WarpSort = cub::WarpMergeSort<float, items, 16, int>;
  __shared__ Sort::TempStorage room;
  __shared__ WarpSort::TempStorage warp_rooms[4];
  Tile<float> in_block, in_warps, keys_only;
  Sort(room).StableSort(in_block.keys, in_block.places, Greater(), valid, -99.0f);
  in_block.report(out);
  WarpSort(warp_rooms[linear_thread() / 16]).StableSort(in_warps.keys, in_warps.places, Greater());
  in_warps.report(out);
  cub::BlockMergeSort<float, 16, items, cub::NullType, 4>().Sort(keys_only.keys, Greater());
  out.put(keys_only.keys);
}

void test_merge_sort(int valid) {
  Results results(192);
  merge_sort<<<1, dim3(16, 4)>>>(results.table(), valid);
  auto places = order<float>(192, 192, valid, Greater());
  EXPECT(results, valid, places[i]);
  EXPECT(results, valid, true);
  places = order<float>(192, 48, 48, Greater());
  EXPECT(results, 192, places[i]);
  EXPECT(results, 192, true);
  places = order<float>(192, 192, 192, Greater());
  EXPECT(results, 192, key_at<float>(places[i]));
}

int main() {
  test_radix_sort<float, 25, 3, false>();
  test_radix_sort<long long, 20, 1, true>();
  test_radix_sort<__half, 64, 1, true>();
  test_radix_sort<signed char, 520, 1, false>();
  test_some_bits();
  for (int valid : {192, 131, 2})
    test_merge_sort(valid);
}
