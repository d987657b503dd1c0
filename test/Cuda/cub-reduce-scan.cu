// RUN: vkkcc %s -o %t && %t

#include "Inputs/results.h"

#include <algorithm>
#include <cub/cub.cuh>
#include <cuda/functional>

struct RunningTotal {
  int total;
  __device__ int operator()(int aggregate) {
    total += aggregate;
    return total - aggregate;
  }
};

template <int DimX, int DimY> __global__ void block_reduce(Table out, int valid) {
  using Ints = cub::BlockReduce<int, DimX, cub::BLOCK_REDUCE_WARP_REDUCTIONS, DimY>;
  using Doubles = cub::BlockReduce<double, DimX, cub::BLOCK_REDUCE_RAKING, DimY>;
  using Affines = cub::BlockReduce<Affine, DimX, cub::BLOCK_REDUCE_RAKING, DimY>;
  using Pair = cub::KeyValuePair<int, float>;
  using Pairs = cub::BlockReduce<Pair, DimX, cub::BLOCK_REDUCE_WARP_REDUCTIONS, DimY>;
  __shared__ union {
    typename Ints::TempStorage ints;
    typename Doubles::TempStorage doubles;
    typename Affines::TempStorage affines;
  } room;
  int own = linear_thread(), items[] = {sample(2 * own), sample(2 * own + 1)};
  out.put(Ints(room.ints).Sum(items));
  __syncthreads();
  out.put(Doubles(room.doubles).Sum(sample(own), valid));
  __syncthreads();
  out.put(Ints(room.ints).Reduce(sample(own), cuda::maximum<>(), 3));
  __syncthreads();
  out.put(Affines(room.affines).Reduce(affine(own), Compose(), valid).code());
  int often_equal = sample(own) / 8;
  out.put(Pairs().Reduce(Pair(own, often_equal), cub::ArgMax()).key);
}

template <int DimX, int DimY> void test_block_reduce(int valid) {
  constexpr int count = DimX * DimY;
  Results results(count);
  block_reduce<DimX, DimY><<<1, dim3(DimX, DimY)>>>(results.table(), valid);
  int best = 0;
  for (int i = 0; i < count; ++i)
    best = sample(i) / 8 > sample(best) / 8 ? i : best;
  EXPECT(results, 1, sum_of_samples(0, 2 * count));
  EXPECT(results, 1, sum_of_samples(0, valid));
  EXPECT(results, 1, max_of_samples(0, 3));
  EXPECT(results, 1, composed(0, valid));
  EXPECT(results, 1, best);
}

template <int DimX, int DimY> __global__ void block_scan(Table out) {
  using Ints = cub::BlockScan<int, DimX, cub::BLOCK_SCAN_RAKING, DimY>;
  using Affines = cub::BlockScan<Affine, DimX, cub::BLOCK_SCAN_WARP_SCANS, DimY>;
  __shared__ typename Ints::TempStorage room;
  int own = linear_thread(), value = sample(own), aggregate;
  Ints(room).ExclusiveSum(value, value, aggregate);
  out.put(value);
  out.put(aggregate);
  __syncthreads();
  Ints(room).InclusiveScan(sample(own), value, cuda::maximum<>());
  out.put(value);

  RunningTotal running = {1000};
  for (int tile = 0; tile < 2; ++tile) {
    int first = 2 * (tile * DimX * DimY + own), items[] = {sample(first), sample(first + 1)};
    __syncthreads();
    Ints(room).ExclusiveSum(items, items, running);
    out.put(items);
  }
  __syncthreads();
  Ints(room).InclusiveSum(sample(own), value, running);
  out.put(value);

  Affine steps[] = {affine(2 * own), affine(2 * own + 1)}, scanned[2], all;
  Affines().ExclusiveScan(steps, scanned, Affine{3, 5}, Compose(), all);
  int codes[] = {scanned[0].code(), scanned[1].code()};
  out.put(codes);
  out.put(all.code());
}

template <int DimX, int DimY> void test_block_scan() {
  constexpr int count = DimX * DimY;
  Results results(2 * count);
  block_scan<DimX, DimY><<<1, dim3(DimX, DimY)>>>(results.table());
  EXPECT(results, count, sum_of_samples(0, i));
  EXPECT(results, count, sum_of_samples(0, count));
  EXPECT(results, count, max_of_samples(0, i + 1));
  EXPECT(results, 2 * count, 1000 + sum_of_samples(0, i));
  EXPECT(results, 2 * count, 1000 + sum_of_samples(0, 2 * count + i));
  EXPECT(results, count, 1000 + sum_of_samples(0, 4 * count) + sum_of_samples(0, i + 1));
  EXPECT(results, 2 * count, composed(0, i, {3, 5}));
  EXPECT(results, count, composed(0, 2 * count));
}

template <int Size> __global__ void warp_classes(Table out) {
  constexpr int width = Size == 12 ? 32 : Size;
  __shared__ typename cub::WarpReduce<int, Size>::TempStorage for_reduce[64 / width];
  __shared__ typename cub::WarpScan<int, Size>::TempStorage for_scan[64 / width];
  int own = threadIdx.x, value = sample(own), inclusive, exclusive, aggregate;
  if (own % width >= Size)
    return;
  cub::WarpReduce<int, Size> reduce(for_reduce[own / width]);
  cub::WarpScan<int, Size> scan(for_scan[own / width]);
  out.put(reduce.Sum(value, Size - 3));
  out.put(reduce.HeadSegmentedSum(value, own % 5 == 0));
  out.put(reduce.TailSegmentedReduce(value, own % 5 == 4, cuda::maximum<>()));
  scan.ExclusiveSum(value, exclusive, aggregate);
  out.put(exclusive);
  out.put(aggregate);
  scan.Scan(value, inclusive, exclusive, 10, cuda::maximum<>());
  out.put(inclusive + 1000 * exclusive);
  out.put(scan.Broadcast(value, 6));
}

template <int Size> void test_warp_classes() {
  constexpr int width = Size == 12 ? 32 : Size;
  Results results(64);
  warp_classes<Size><<<1, 64>>>(results.table());
  auto first = [](int i) { return i - i % width; };
  auto is_head = [](int i) { return i % width < Size && (i % width == 0 || i % 5 == 0); };
  auto end = [&](int i) { return std::min(first(i) + Size, i / 5 * 5 + 5); };
  auto most = [&](int i, int end) { return std::max(10, max_of_samples(first(i), end)); };
#define EXPECT_MEMBERS(...) EXPECT(results, 64, i % width >= Size ? 0 : __VA_ARGS__)
  EXPECT_MEMBERS(i == first(i) ? sum_of_samples(i, i + Size - 3) : any_value);
  EXPECT_MEMBERS(is_head(i) ? sum_of_samples(i, end(i)) : any_value);
  EXPECT_MEMBERS(is_head(i) ? max_of_samples(i, end(i)) : any_value);
  EXPECT_MEMBERS(sum_of_samples(first(i), i));
  EXPECT_MEMBERS(sum_of_samples(first(i), first(i) + Size));
  EXPECT_MEMBERS(most(i, i + 1) + 1000 * most(i, i));
  EXPECT_MEMBERS(sample(first(i) + 6));
}

int main() {
  test_block_reduce<25, 3>(41);
  test_block_reduce<20, 1>(17);
  test_block_scan<25, 3>();
  test_block_scan<20, 1>();
  test_warp_classes<32>();
  test_warp_classes<8>();
  test_warp_classes<12>();
}
