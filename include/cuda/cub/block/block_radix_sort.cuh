// A stable sort of a block's tile by the bits of its keys, from the lowest digit up.
//
// For each digit, every thread counts its keys in a column of counters. A scan of the table, digit
// by digit, turns each counter into the place where those keys go.
#pragma once

#include <cub/block/block_scan.cuh>
#include <vkkcc/collectives/arrangements.h>

#ifdef __VKKC__

namespace VKKCC_CUB {
namespace detail {

/// An unsigned number that orders as `key` does. Both zeros of a float give the same one.
template <class Key> VKKCC_DEVICE auto ordered_bits(Key key) {
  constexpr bool is_float = std::is_floating_point<Key>::value ||
                            std::is_same<Key, __half>::value ||
                            std::is_same<Key, __nv_bfloat16>::value;
  static_assert((is_float || std::is_integral<Key>::value) && sizeof(Key) <= 8,
                "BlockRadixSort takes integers and floats as keys; BlockMergeSort takes any type");
  using word = std::conditional_t<(sizeof(Key) > 4), unsigned long long, unsigned>;
  constexpr word sign = word(1) << (8 * sizeof(Key) - 1);
  word bits = 0;
  __builtin_memcpy(&bits, &key, sizeof(Key));
  if constexpr (is_float)
    return bits > sign ? ~bits : bits | sign;
  else
    return std::is_signed<Key>::value ? bits ^ sign : bits;
}

template <class Key, class Value, int Items, int DimX, int DimY, int DimZ> struct radix_storage {
  using team = block_team<DimX, DimY, DimZ>;
  using scan = BlockScan<unsigned, DimX, BLOCK_SCAN_WARP_SCANS, DimY, DimZ>;

  /// Narrower digits keep the counters of a large block within 17 KB.
  static constexpr int digit_bits = team::size > 512 ? 3 : 4;
  /// A word holds the counters of two digits: `row` in its low half, `row + rows` in its high half.
  static constexpr int rows = 1 << (digit_bits - 1);

  union {
    unsigned counters[padded(rows * team::size)];
    shared_tile<team, Key, Items> keys;
    shared_tile<team, Value, Items> values;
  };
  typename scan::TempStorage for_scan;
};

} // namespace detail

/// The parameters that tune CUB's own method have no effect.
template <class Key, int DimX, int Items, class Value = NullType, int RadixBits = 4,
          bool Memoize = true, BlockScanAlgorithm Scan = BLOCK_SCAN_WARP_SCANS, int BankSize = 1,
          int DimY = 1, int DimZ = 1, int Arch = 0>
class BlockRadixSort
    : public detail::with_storage<detail::radix_storage<Key, Value, Items, DimX, DimY, DimZ>> {
  using storage = detail::radix_storage<Key, Value, Items, DimX, DimY, DimZ>;
  using team = typename storage::team;
  static constexpr int key_bits = 8 * sizeof(Key);
  static_assert(team::size * Items < 65536, "BlockRadixSort sorts fewer than 65,536 items");

public:
  using detail::with_storage<storage>::with_storage;

#define VKKCC_CUB_RADIX_SORT(Name, descending, to_striped)                                         \
  __device__ void Name(Key(&keys)[Items], int begin_bit = 0, int end_bit = key_bits) {             \
    NullType none[Items];                                                                          \
    sort(keys, none, begin_bit, end_bit, descending, to_striped);                                  \
  }                                                                                                \
  __device__ void Name(Key(&keys)[Items], Value(&values)[Items], int begin_bit = 0,                \
                       int end_bit = key_bits) {                                                   \
    sort(keys, values, begin_bit, end_bit, descending, to_striped);                                \
  }
  VKKCC_CUB_RADIX_SORT(Sort, false, false)
  VKKCC_CUB_RADIX_SORT(SortDescending, true, false)
  VKKCC_CUB_RADIX_SORT(SortBlockedToStriped, false, true)
  VKKCC_CUB_RADIX_SORT(SortDescendingBlockedToStriped, true, true)
#undef VKKCC_CUB_RADIX_SORT

private:
  __device__ unsigned& counter(int index) { return this->storage_.counters[detail::padded(index)]; }
  __device__ unsigned& own_counter(unsigned digit) {
    return counter(digit % storage::rows * team::size + team::rank());
  }
  __device__ static unsigned shift_of(unsigned digit) { return digit / storage::rows * 16; }

  __device__ void scan_counters() {
    unsigned counts[storage::rows], total;
#pragma unroll
    for (int row = 0; row < storage::rows; ++row)
      counts[row] = counter(team::rank() * storage::rows + row);
    typename storage::scan(this->storage_.for_scan).ExclusiveSum(counts, counts, total);
    // The high halves' digits come after all those of the low halves.
#pragma unroll
    for (int row = 0; row < storage::rows; ++row)
      counter(team::rank() * storage::rows + row) = counts[row] + (total << 16);
  }

  __device__ void rank_digits(const unsigned (&digits)[Items], int (&ranks)[Items]) {
#pragma unroll
    for (int row = 0; row < storage::rows; ++row)
      own_counter(row) = 0;
#pragma unroll
    for (int item = 0; item < Items; ++item) {
      unsigned& count = own_counter(digits[item]);
      ranks[item] = count >> shift_of(digits[item]) & 0xffff;
      count += 1u << shift_of(digits[item]);
    }
    team::sync();
    scan_counters();
    team::sync();
#pragma unroll
    for (int item = 0; item < Items; ++item)
      ranks[item] += own_counter(digits[item]) >> shift_of(digits[item]) & 0xffff;
  }

  template <class Carried>
  __device__ void sort(Key (&keys)[Items], Carried (&values)[Items], int bit, int end_bit,
                       bool descending, bool to_striped) {
    // An empty range of bits still takes one round, which may have to stripe the items.
    while (true) {
      int width = CUB_MAX(0, CUB_MIN(end_bit - bit, +storage::digit_bits));
      unsigned digits[Items];
#pragma unroll
      for (int item = 0; item < Items; ++item) {
        auto bits = detail::ordered_bits(keys[item]);
        digits[item] = (descending ? ~bits : bits) >> bit % key_bits & ((1u << width) - 1);
      }
      int ranks[Items];
      rank_digits(digits, ranks);
      bit += storage::digit_bits;
      detail::places own = to_striped && bit >= end_bit ? detail::striped<team::size>(team::rank())
                                                        : detail::blocked<Items>(team::rank());
      team::sync();
      this->storage_.keys.move(keys, ranks, keys, own);
      if constexpr (!std::is_same<Carried, NullType>::value) {
        team::sync();
        this->storage_.values.move(values, ranks, values, own);
      }
      if (bit >= end_bit)
        return;
      team::sync();
    }
  }
};

} // namespace VKKCC_CUB

#endif
