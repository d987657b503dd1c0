// RUN: vkkcc %s -o %t && %t

#include "Inputs/results.h"

#include <algorithm>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

/// The sample of the next member, read through shared memory.
__device__ int from_next(cg::thread_group group, int* room, int own) {
  int rank = group.thread_rank();
  room[own] = sample(own);
  group.sync();
  int value = room[own - rank + (rank + 1) % group.size()];
  cg::sync(group);
  return value;
}

__global__ void blocks_and_grids(Table out, const short* source) {
  __shared__ int room[48];
  __shared__ short copied[100];
  cg::thread_block block = cg::this_thread_block();
  cg::grid_group grid = cg::this_grid();
  if (grid.block_rank() != 5)
    return;
  int own = block.thread_rank();
  out.put(own + 100 * block.size() + 10000 * block.group_index().y);
  out.put(grid.thread_rank() + 1000 * grid.size() + 1000000 * grid.num_blocks());
  out.put(from_next(block, room, own));
  out.put(from_next(cg::tiled_partition(block, 8), room, own));
  out.put(from_next(cg::tiled_partition<16>(block), room, own));

  for (int index = own; index < 100; index += 48)
    copied[index] = -1;
  block.sync();
  cg::memcpy_async(block, copied, source, 61 * sizeof(short));
  cg::memcpy_async(block, copied + 70, 10, source, 61);
  cg::wait(block);
  short pair[] = {copied[2 * own], copied[2 * own + 1]};
  out.put(pair);
}

void test_blocks_and_grids() {
  std::vector<short> source(100);
  for (int index = 0; index < 100; ++index)
    source[index] = sample(index);
  DeviceArray<short> on_device(source);
  Results results(96);
  blocks_and_grids<<<dim3(2, 3), dim3(4, 6, 2)>>>(results.table(), on_device.data());
  EXPECT(results, 48, i + 4800 + 20000);
  EXPECT(results, 48, 5 * 48 + i + 288000 + 6000000);
  for (int size : {48, 8, 16})
    EXPECT(results, 48, sample(i / size * size + (i + 1) % size));
  EXPECT(results, 96, i < 61 ? sample(i) : i >= 70 && i < 80 ? sample(i - 70) : -1);
}

template <int Size> __global__ void tiles(Table out) {
  cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(cg::this_thread_block());
  int own = linear_thread(), value = sample(own);
  out.put(tile.thread_rank() + 1000 * tile.meta_group_rank() + 100000 * tile.meta_group_size());
  out.put(tile.shfl(value, Size - 3));
  out.put(tile.any(value > 47) + 2 * tile.all(value > -47));
  out.put(cg::reduce(tile, value, cg::plus<int>()));
  out.put(cg::reduce(tile, float(value), cg::greater<float>()));
  auto later_first = [](Affine then, Affine first) { return Compose()(first, then); };
  out.put(cg::inclusive_scan(tile, affine(own), later_first).code());
  out.put(cg::exclusive_scan(tile, value));
  out.put(cg::invoke_one_broadcast(cg::tiled_partition<4>(tile), [] { return 7; }));
  if constexpr (Size <= 32) {
    out.put(tile.shfl_up(value, 2) + 1000 * tile.shfl_down(value, 3));
    out.put(tile.shfl_xor(double(value), 5));
    out.put(tile.ballot(value > 0));
    out.put(tile.match_any(own % 3));
  }
}

template <class Holds> int bits_where(int count, Holds holds) {
  unsigned bits = 0;
  for (int bit = 0; bit < count; ++bit)
    bits |= unsigned(holds(bit)) << bit;
  return bits;
}

template <int Size> void test_tiles(dim3 block) {
  int count = block.x * block.y;
  Results results(count);
  tiles<Size><<<1, block>>>(results.table());
  auto first = [](int i) { return i / Size * Size; };
  auto least = [&](int i) {
    return fold(first(i), first(i) + Size, 50, sample, [](int a, int b) { return std::min(a, b); });
  };
  EXPECT(results, count, i % Size + 1000 * (i / Size) + 100000 * (count / Size));
  EXPECT(results, count, sample(first(i) + Size - 3));
  EXPECT(results, count, (max_of_samples(first(i), first(i) + Size) > 47) + 2 * (least(i) > -47));
  EXPECT(results, count, sum_of_samples(first(i), first(i) + Size));
  EXPECT(results, count, max_of_samples(first(i), first(i) + Size));
  EXPECT(results, count, composed(first(i), i + 1));
  EXPECT(results, count, sum_of_samples(first(i), i));
  EXPECT(results, count, 7);
  if (Size > 32)
    return;
  EXPECT(results, count,
         sample(i % Size < 2 ? i : i - 2) + 1000 * sample(i % Size + 3 < Size ? i + 3 : i));
  EXPECT(results, count, sample(i ^ 5));
  EXPECT(results, count, bits_where(Size, [&](int bit) { return sample(first(i) + bit) > 0; }));
  EXPECT(results, count, bits_where(Size, [&](int bit) { return (first(i) + bit) % 3 == i % 3; }));
}

__device__ void describe(Table& out, const cg::coalesced_group& group) {
  int own = linear_thread();
  out.put(group.thread_rank() + 100 * group.size());
  out.put(group.shfl(own, group.size() / 2) + 100 * group.shfl_down(own, 1));
  out.put(group.ballot(own % 2));
  out.put(cg::reduce(group, sample(own), cg::plus<int>()));
  out.put(cg::exclusive_scan(group, sample(own)));
}

/// `label(i)` tells the groups of a warp apart, and is negative for a thread in none.
template <class Label> void expect_groups(Results& results, int count, Label label) {
  std::vector<std::vector<int>> members(count);
  std::vector<int> ranks(count);
  for (int i = 0; i < count; ++i)
    for (int other = i / 32 * 32; other < std::min(count, i / 32 * 32 + 32); ++other)
      if (label(other) == label(i)) {
        members[i].push_back(other);
        ranks[i] += other < i;
      }
  auto size = [&](int i) { return int(members[i].size()); };
  auto sum = [&](int i, int end) {
    return fold(0, end, 0, [&](int rank) { return sample(members[i][rank]); }, std::plus<int>());
  };
#define EXPECT_MEMBERS(...) EXPECT(results, count, label(i) < 0 ? 0 : __VA_ARGS__)
  EXPECT_MEMBERS(ranks[i] + 100 * size(i));
  EXPECT_MEMBERS(members[i][size(i) / 2] + 100 * members[i][std::min(ranks[i] + 1, size(i) - 1)]);
  EXPECT_MEMBERS(bits_where(size(i), [&](int rank) { return members[i][rank] % 2; }));
  EXPECT_MEMBERS(sum(i, size(i)));
  EXPECT_MEMBERS(sum(i, ranks[i]));
}

__global__ void coalesced(Table out) {
  int own = linear_thread();
  if (own % 3 != 1) {
    cg::coalesced_group active = cg::coalesced_threads();
    describe(out, active);
    describe(out, cg::tiled_partition(active, 4));
    describe(out, cg::labeled_partition(active, own % 5));
  }
}

__global__ void halves(Table out) {
  auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  describe(out, cg::binary_partition(tile, sample(linear_thread()) > 10));
}

void test_coalesced() {
  Results results(50), of_halves(48);
  coalesced<<<1, dim3(10, 5)>>>(results.table());
  auto active_before = [](int i) {
    return fold(i / 32 * 32, i, 0, [](int other) { return other % 3 != 1; }, std::plus<int>());
  };
  expect_groups(results, 50, [](int i) { return i % 3 == 1 ? -1 : 0; });
  expect_groups(results, 50, [&](int i) { return i % 3 == 1 ? -1 : active_before(i) / 4; });
  expect_groups(results, 50, [](int i) { return i % 3 == 1 ? -1 : i % 5; });
  halves<<<1, 48>>>(of_halves.table());
  expect_groups(of_halves, 48, [](int i) { return i / 16 * 2 + (sample(i) > 10); });
}

int main() {
  test_blocks_and_grids();
  test_tiles<8>(dim3(10, 4));
  test_tiles<32>(dim3(16, 4));
  test_tiles<64>(dim3(32, 4));
  test_coalesced();
}
