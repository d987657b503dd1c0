// RUN: vkkcc %s -o %t && %t
// CUB's classes that load, store, move and compare the items of a tile.

#include "Inputs/results.h"

#include <cub/block/block_shuffle.cuh>
#include <cub/cub.cuh>

constexpr int dim_x = 14, dim_y = 3, threads = dim_x * dim_y, items = 8, size = threads * items;
constexpr int valid = size - 13;

/// Which item of the tile is at index `i` of the threads' arrays, if they hold stripes.
int in_stripes(int i, int team = threads) { return i % items * team + i / items; }

template <cub::BlockLoadAlgorithm Algorithm> __device__ void load(Table& out, const int* source) {
  int own[items];
  cub::BlockLoad<int, dim_x, items, Algorithm, dim_y>().Load(source, own, valid, 99);
  out.put(own);
}

template <cub::BlockStoreAlgorithm Algorithm> __device__ void store(Table& out, const int* source) {
  short own[items];
  cub::LoadDirectBlocked(linear_thread(), source, own);
  cub::BlockStore<short, dim_x, items, Algorithm, dim_y>().Store(out.next, own, valid);
  out.next += out.width;
}

__global__ void move_in_block(Table out, const int* source) {
  load<cub::BLOCK_LOAD_DIRECT>(out, source);
  load<cub::BLOCK_LOAD_TRANSPOSE>(out, source);
  load<cub::BLOCK_LOAD_STRIPED>(out, source);
  store<cub::BLOCK_STORE_VECTORIZE>(out, source);
  store<cub::BLOCK_STORE_TRANSPOSE>(out, source);

  using Exchange = cub::BlockExchange<int, dim_x, items, false, dim_y>;
  __shared__ Exchange::TempStorage room;
  int own[items], moved[items], ranks[items];
  cub::LoadDirectStriped<threads>(linear_thread(), source, own);
  Exchange(room).StripedToBlocked(own);
  out.put(own);
  __syncthreads();
  Exchange(room).BlockedToStriped(own, moved);
  out.put(moved);
  for (int item = 0; item < items; ++item)
    ranks[item] = size - 1 - (linear_thread() * items + item);
  __syncthreads();
  Exchange(room).ScatterToBlocked(own, moved, ranks);
  out.put(moved);
  for (int& rank : ranks)
    rank -= 13;
  __syncthreads();
  Exchange(room).ScatterToStripedGuarded(own, moved, ranks);
  out.put(moved);
}

void test_moves_in_block(const int* source) {
  Results results(size);
  move_in_block<<<1, dim3(dim_x, dim_y)>>>(results.table(), source);
  EXPECT(results, size, i < valid ? sample(i) : 99);
  EXPECT(results, size, i < valid ? sample(i) : 99);
  EXPECT(results, size, in_stripes(i) < valid ? sample(in_stripes(i)) : 99);
  EXPECT(results, size, i < valid ? sample(i) : 0);
  EXPECT(results, size, i < valid ? sample(i) : 0);
  EXPECT(results, size, sample(i));
  EXPECT(results, size, sample(in_stripes(i)));
  EXPECT(results, size, sample(size - 1 - i));
  EXPECT(results, size, in_stripes(i) < valid ? sample(valid - 1 - in_stripes(i)) : any_value);
}

__global__ void move_in_warps(Table out, const int* source) {
  using Load = cub::WarpLoad<int, items, cub::WARP_LOAD_TRANSPOSE, 16>;
  using Exchange = cub::WarpExchange<int, items, 16>;
  using Store = cub::WarpStore<int, items, cub::WARP_STORE_STRIPED, 16>;
  __shared__ Load::TempStorage for_load[4];
  __shared__ Exchange::TempStorage for_exchange[4];
  __shared__ Store::TempStorage for_store[4];
  int warp = threadIdx.x / 16, own[items];
  Load(for_load[warp]).Load(source + warp * 16 * items, own, 100, 99);
  out.put(own);
  Exchange(for_exchange[warp]).BlockedToStriped(own, own);
  Store(for_store[warp]).Store(out.next + warp * 16 * items, own, 110);
  out.next += out.width;

  cub::LoadDirectWarpStriped(threadIdx.x, source, own);
  out.put(own);
  cub::BlockExchange<int, 64, items>().WarpStripedToBlocked(own, own);
  out.put(own);
}

void test_moves_in_warps(const int* source) {
  Results results(512);
  move_in_warps<<<1, 64>>>(results.table(), source);
  EXPECT(results, 512, i % 128 < 100 ? sample(i) : 99);
  EXPECT(results, 512, i % 128 < 100 ? sample(i) : i % 128 < 110 ? 99 : 0);
  EXPECT(results, 512, sample(i / 256 * 256 + in_stripes(i % 256, 32)));
  EXPECT(results, 512, sample(i));
}

struct Subtract {
  __device__ int operator()(int& a, int& b) const { return a - b; }
};
struct Rises {
  __device__ bool operator()(int a, int b) const { return a < b; }
};
struct RisesAtOddPlace {
  __device__ bool operator()(int a, int b, int place) const { return a < b && place % 2; }
};

__global__ void neighbors(Table out, const int* source) {
  using Flags = cub::BlockDiscontinuity<int, dim_x, dim_y>;
  using Differences = cub::BlockAdjacentDifference<int, dim_x, dim_y>;
  using Shuffle = cub::BlockShuffle<int, dim_x, dim_y>;
  int own[items], first[items], second[items];
  cub::LoadDirectBlocked(linear_thread(), source, own);
  auto report = [&] {
    out.put(first);
    __syncthreads();
  };
  Flags().FlagHeads(first, own, RisesAtOddPlace());
  report();
  Flags().FlagTails(first, own, RisesAtOddPlace());
  report();
  Flags().FlagHeadsAndTails(first, 99, second, -99, own, Rises());
  out.put(second);
  report();

  Differences().SubtractLeftPartialTile(own, first, Subtract(), valid, 7);
  report();
  Differences().SubtractRightPartialTile(own, first, Subtract(), valid);
  report();
  cub::LoadDirectBlocked(linear_thread(), source, first);
  Differences().SubtractLeft(first, first, Subtract());
  report();
  cub::LoadDirectBlocked(linear_thread(), source, first);
  Differences().SubtractRight(first, first, Subtract(), 7);
  report();

  int one = 99;
  first[0] = 99;
  Shuffle().Up(own, first);
  report();
  Shuffle().Offset(own[0], one, -5);
  out.put(one);
  __syncthreads();
  Shuffle().Rotate(own[0], one, 5);
  out.put(one);
  __syncthreads();
  Shuffle().Down(own, own, one);
  out.put(own);
  out.put(one);

  __shared__ unsigned bins[101];
  cub::LoadDirectBlocked(linear_thread(), source, own);
  for (int& item : own)
    item += 50;
  cub::BlockHistogram<int, dim_x, items, 101, cub::BLOCK_HISTO_ATOMIC, dim_y> histogram;
  histogram.Histogram(own, bins);
  histogram.Composite(own, bins);
  __syncthreads();
  for (int bin = linear_thread(); bin < 101; bin += threads)
    out.next[bin] = bins[bin];
}

void test_neighbors(const int* source) {
  Results results(size);
  neighbors<<<1, dim3(dim_x, dim_y)>>>(results.table(), source);
  constexpr int last = size - 1;
  EXPECT(results, size, i == 0 || (sample(i - 1) < sample(i) && i % 2));
  EXPECT(results, size, i == last || (sample(i) < sample(i + 1) && (i + 1) % 2));
  EXPECT(results, size, i < last && sample(i) < sample(i + 1));
  EXPECT(results, size, i > 0 && sample(i - 1) < sample(i));
  EXPECT(results, size, sample(i) - (i == 0 ? 7 : i < valid ? sample(i - 1) : 0));
  EXPECT(results, size, sample(i) - (i + 1 < valid ? sample(i + 1) : 0));
  EXPECT(results, size, sample(i) - (i == 0 ? 0 : sample(i - 1)));
  EXPECT(results, size, sample(i) - (i == last ? 7 : sample(i + 1)));
  EXPECT(results, size, i == 0 ? 99 : sample(i - 1));
  EXPECT(results, threads, i < 5 ? 99 : sample((i - 5) * items));
  EXPECT(results, threads, sample((i + 5) % threads * items));
  EXPECT(results, size, sample(i == last ? i : i + 1));
  EXPECT(results, threads, sample(0));
  EXPECT(results, 101,
         fold(0, size, 0, sample, [&](int n, int x) { return n + 2 * (x + 50 == i); }));
}

int main() {
  std::vector<int> samples(512);
  for (int index = 0; index < 512; ++index)
    samples[index] = sample(index);
  DeviceArray<int> source(samples);
  test_moves_in_block(source.data());
  test_moves_in_warps(source.data());
  test_neighbors(source.data());
}
