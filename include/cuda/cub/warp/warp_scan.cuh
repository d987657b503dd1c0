// Scans over a logical warp. An aggregate never includes the initial value.
#pragma once

#include <vkkcc/collectives/teams.h>

#ifdef __VKKC__

namespace VKKCC_CUB {

template <class T, int Threads = 32, int Arch = 0> class WarpScan {
  using team = detail::warp_team<Threads>;

public:
  struct TempStorage {};

  __device__ WarpScan(TempStorage&) {}

  __device__ T Broadcast(T input, unsigned source) {
    return __shfl_sync(team::lanes(), input, source, team::width);
  }

  __device__ void InclusiveSum(T input, T& output) { InclusiveScan(input, output, Sum()); }
  __device__ void InclusiveSum(T input, T& output, T& aggregate) {
    InclusiveScan(input, output, Sum(), aggregate);
  }
  __device__ void ExclusiveSum(T input, T& output) { ExclusiveScan(input, output, T{}, Sum()); }
  __device__ void ExclusiveSum(T input, T& output, T& aggregate) {
    ExclusiveScan(input, output, T{}, Sum(), aggregate);
  }

  template <class Op> __device__ void InclusiveScan(T input, T& output, Op op) {
    output = scan(input, op);
  }
  template <class Op> __device__ void InclusiveScan(T input, T& output, Op op, T& aggregate) {
    output = scan(input, op);
    aggregate = last(output);
  }
  template <class Op> __device__ void InclusiveScan(T input, T& output, T initial, Op op) {
    T inclusive = scan(input, op);
    output = op(initial, inclusive);
  }
  template <class Op>
  __device__ void InclusiveScan(T input, T& output, T initial, Op op, T& aggregate) {
    T inclusive = scan(input, op);
    aggregate = last(inclusive);
    output = op(initial, inclusive);
  }

  // Without an initial value, the first lane's exclusive result is unspecified.
  template <class Op> __device__ void ExclusiveScan(T input, T& output, Op op) {
    output = previous(scan(input, op));
  }
  template <class Op> __device__ void ExclusiveScan(T input, T& output, Op op, T& aggregate) {
    T inclusive = scan(input, op);
    aggregate = last(inclusive);
    output = previous(inclusive);
  }
  template <class Op> __device__ void ExclusiveScan(T input, T& output, T initial, Op op) {
    output = exclusive_from(initial, scan(input, op), op);
  }
  template <class Op>
  __device__ void ExclusiveScan(T input, T& output, T initial, Op op, T& aggregate) {
    T inclusive = scan(input, op);
    aggregate = last(inclusive);
    output = exclusive_from(initial, inclusive, op);
  }

  template <class Op> __device__ void Scan(T input, T& inclusive, T& exclusive, Op op) {
    inclusive = scan(input, op);
    exclusive = previous(inclusive);
  }
  template <class Op> __device__ void Scan(T input, T& inclusive, T& exclusive, T initial, Op op) {
    T scanned = scan(input, op);
    exclusive = exclusive_from(initial, scanned, op);
    inclusive = op(initial, scanned);
  }

private:
  template <class Op> __device__ static T scan(T input, Op& op) {
    return detail::scan_lanes<Threads>(team::lanes(), team::width, team::rank(), input, op);
  }
  __device__ T last(T value) { return Broadcast(value, Threads - 1); }
  __device__ static T previous(T value) {
    return __shfl_up_sync(team::lanes(), value, 1, team::width);
  }
  template <class Op> __device__ static T exclusive_from(T initial, T inclusive, Op& op) {
    T before = previous(inclusive);
    return team::rank() == 0 ? initial : static_cast<T>(op(initial, before));
  }
};

} // namespace VKKCC_CUB

#endif
