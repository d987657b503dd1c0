// RUN: vkkcc %s -o %t && %t

#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>
#include <hipcub/block/block_scan.hpp>
#include <hipcub/hipcub.hpp>

#include "Inputs/results.h"

// Programs that are ported from CUDA often say this.
namespace cub = hipcub;

__global__ void collectives(Table out) {
  __shared__ hipcub::BlockReduce<int, 48>::TempStorage room;
  int value = sample(threadIdx.x), sum;
  out.put(hipcub::BlockReduce<int, 48>(room).Reduce(value, hipcub::Max()));
  cub::BlockScan<int, 48>().InclusiveScan(value, sum, cub::Sum());
  out.put(sum);
  auto tile = cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block());
  out.put(tile.shfl(value, 3));
}

int main() {
  Results results(48);
  collectives<<<1, 48>>>(results.table());
  EXPECT(results, 1, max_of_samples(0, 48));
  EXPECT(results, 48, sum_of_samples(0, i + 1));
  EXPECT(results, 48, sample(i / 16 * 16 + 3));
}
