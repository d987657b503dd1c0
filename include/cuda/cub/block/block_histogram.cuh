// A histogram of a block's tile, in shared or global memory.
#pragma once

#include <vkkcc/collectives/teams.h>

namespace VKKCC_CUB {

/// Both count with atomics.
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

#ifdef __VKKC__

template <class T, int DimX, int Items, int Bins,
          BlockHistogramAlgorithm Algorithm = BLOCK_HISTO_SORT, int DimY = 1, int DimZ = 1,
          int Arch = 0>
class BlockHistogram {
  using team = detail::block_team<DimX, DimY, DimZ>;

public:
  struct TempStorage {};

  __device__ BlockHistogram() {}
  __device__ BlockHistogram(TempStorage&) {}

  template <class Counter> __device__ void InitHistogram(Counter* histogram) {
    for (int bin = team::rank(); bin < Bins; bin += team::size)
      histogram[bin] = 0;
  }

  template <class Counter> __device__ void Histogram(T (&items)[Items], Counter* histogram) {
    InitHistogram(histogram);
    team::sync();
    Composite(items, histogram);
  }

  template <class Counter> __device__ void Composite(T (&items)[Items], Counter* histogram) {
    static_assert(sizeof(Counter) >= 4, "BlockHistogram needs counters of at least 32 bits");
    // CUB's sorting method has barriers inside, and leaves a bin to the thread that clears it. So
    // programs that use it get by without barriers of their own.
    if constexpr (Algorithm == BLOCK_HISTO_SORT)
      team::sync();
#pragma unroll
    for (int item = 0; item < Items; ++item)
      atomicAdd(histogram + items[item], Counter(1));
    if constexpr (Algorithm == BLOCK_HISTO_SORT)
      team::sync();
  }
};

#endif

} // namespace VKKCC_CUB
