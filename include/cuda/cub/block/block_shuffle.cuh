// Shifts of values between a block's threads. An output that has no source keeps its value.
#pragma once

#include <vkkcc/collectives/teams.h>

#ifdef __VKKC__

namespace VKKCC_CUB {

template <class T, int DimX, int DimY = 1, int DimZ = 1, int Arch = 0>
class BlockShuffle : public detail::with_storage<detail::raw_array<T, DimX * DimY * DimZ>> {
  using team = detail::block_team<DimX, DimY, DimZ>;

public:
  using BlockShuffle::with_storage::with_storage;

  /// Each thread gets the input of the thread that is `distance` after it.
  __device__ void Offset(T input, T& output, int distance = 1) {
    publish(input);
    take(team::rank() + distance, output);
  }
  __device__ void Rotate(T input, T& output, unsigned distance = 1) {
    publish(input);
    output = this->storage_[(team::rank() + distance) % team::size];
  }

  template <int Items> __device__ void Up(T (&input)[Items], T (&output)[Items]) {
    publish(input[Items - 1]);
#pragma unroll
    for (int item = Items - 1; item > 0; --item)
      output[item] = input[item - 1];
    take(team::rank() - 1, output[0]);
  }
  template <int Items> __device__ void Up(T (&input)[Items], T (&output)[Items], T& last_of_tile) {
    Up(input, output);
    last_of_tile = this->storage_[team::size - 1];
  }

  template <int Items> __device__ void Down(T (&input)[Items], T (&output)[Items]) {
    publish(input[0]);
#pragma unroll
    for (int item = 0; item + 1 < Items; ++item)
      output[item] = input[item + 1];
    take(team::rank() + 1, output[Items - 1]);
  }
  template <int Items>
  __device__ void Down(T (&input)[Items], T (&output)[Items], T& first_of_tile) {
    Down(input, output);
    first_of_tile = this->storage_[0];
  }

private:
  __device__ void publish(const T& value) {
    this->storage_[team::rank()] = value;
    team::sync();
  }
  __device__ void take(int source, T& output) {
    if (source >= 0 && source < team::size)
      output = this->storage_[source];
  }
};

} // namespace VKKCC_CUB

#endif
