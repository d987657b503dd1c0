// Scans over a block. An aggregate never includes the initial value.
#pragma once

#include <cub/warp/warp_scan.cuh>

namespace VKKCC_CUB {

/// All are served by one method.
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

#ifdef __VKKC__

namespace detail {
/// A slot for each warp's total, and one for a callback's answer.
template <class T, class Team>
using scan_storage = with_storage<slots<BlockScanAlgorithm, T, Team::warps + 1>>;
} // namespace detail

template <class T, int DimX, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, int DimY = 1,
          int DimZ = 1, int Arch = 0>
class BlockScan : public detail::scan_storage<T, detail::block_team<DimX, DimY, DimZ>> {
  using team = detail::block_team<DimX, DimY, DimZ>;
  using base = detail::scan_storage<T, team>;

  template <class Callback>
  using if_callback = decltype(void(std::declval<Callback&>()(std::declval<T&>())));
  template <class Op>
  using if_operator = decltype(void(std::declval<Op&>()(std::declval<T&>(), std::declval<T&>())));

public:
  using base::base;

  // Every form takes one item for each thread, or an array. The two may be the same variable.
#define VKKCC_CUB_SCAN_FORMS(Name, inclusive, In, Out, input, output, ...)                         \
  template <__VA_ARGS__ class Op> __device__ void Name(In, Out, Op op) {                           \
    scan<inclusive, Items>(input, output, op, no_start());                                         \
  }                                                                                                \
  template <__VA_ARGS__ class Op, class = if_operator<Op>>                                         \
  __device__ void Name(In, Out, Op op, T& aggregate) {                                             \
    aggregate = scan<inclusive, Items>(input, output, op, no_start());                             \
  }                                                                                                \
  template <__VA_ARGS__ class Op, class = if_operator<Op>>                                         \
  __device__ void Name(In, Out, T initial, Op op) {                                                \
    scan<inclusive, Items>(input, output, op, [&](T&) { return initial; });                        \
  }                                                                                                \
  template <__VA_ARGS__ class Op> __device__ void Name(In, Out, T initial, Op op, T& aggregate) {  \
    aggregate = scan<inclusive, Items>(input, output, op, [&](T&) { return initial; });            \
  }                                                                                                \
  template <__VA_ARGS__ class Op, class Callback, class = if_operator<Op>,                         \
            class = if_callback<Callback>>                                                         \
  __device__ void Name(In, Out, Op op, Callback& callback) {                                       \
    scan<inclusive, Items>(input, output, op, [&](T& total) { return ask(callback, total); });     \
  }
#define VKKCC_CUB_SCANS(Name, inclusive)                                                           \
  VKKCC_CUB_SCAN_FORMS(Name, inclusive, T input, T& output, &input, &output, int Items = 1, )      \
  VKKCC_CUB_SCAN_FORMS(Name, inclusive, T(&input)[Items], T(&output)[Items], input, output,        \
                       int Items, )
  VKKCC_CUB_SCANS(InclusiveScan, true)
  VKKCC_CUB_SCANS(ExclusiveScan, false)
#undef VKKCC_CUB_SCANS
#undef VKKCC_CUB_SCAN_FORMS

  template <class In, class Out, class... AggregateOrCallback>
  __device__ void InclusiveSum(In&& input, Out& output, AggregateOrCallback&... last) {
    InclusiveScan(input, output, Sum(), last...);
  }

  template <class In, class Out> __device__ void ExclusiveSum(In&& input, Out& output) {
    ExclusiveScan(input, output, T{}, Sum());
  }
  template <class In, class Out>
  __device__ void ExclusiveSum(In&& input, Out& output, T& aggregate) {
    ExclusiveScan(input, output, T{}, Sum(), aggregate);
  }
  template <class In, class Out, class Callback, class = if_callback<Callback>>
  __device__ void ExclusiveSum(In&& input, Out& output, Callback& callback) {
    ExclusiveScan(input, output, Sum(), callback);
  }

private:
  struct no_start {};

  /// The whole first warp calls, so that each of its threads' callbacks keeps the running total.
  template <class Callback> __device__ T ask(Callback& callback, T total) {
    if (team::warp() == 0) {
      T start = callback(total);
      if (team::lane() == 0)
        this->storage_[team::warps] = start;
    }
    team::sync();
    return this->storage_[team::warps];
  }

  /// Replaces `value` with the combination of all earlier threads' values, except in thread 0.
  /// Returns that of all threads.
  template <class Op> __device__ T scan_threads(T& value, Op& op) {
    T inclusive =
        detail::scan_lanes<CUB_MIN(32, team::size)>(team::lanes(), 32, team::lane(), value, op);
    value = __shfl_up_sync(team::lanes(), inclusive, 1);
    if (team::lane() == team::threads_in_warp() - 1)
      this->storage_[team::warp()] = inclusive;
    team::sync();
    T total = this->storage_[0], earlier_warps = total;
#pragma unroll
    for (int warp = 1; warp < team::warps; ++warp) {
      if (warp == team::warp())
        earlier_warps = total;
      T next = this->storage_[warp];
      total = op(total, next);
    }
    if (team::warp() > 0)
      value = team::lane() == 0 ? earlier_warps : static_cast<T>(op(earlier_warps, value));
    return total;
  }

  /// `start(aggregate)` gives what comes before the first item. Returns the aggregate.
  template <bool Inclusive, int Items, class Op, class Start>
  __device__ T scan(T* input, T* output, Op& op, Start start) {
    T running = detail::reduce_items(*reinterpret_cast<T(*)[Items]>(input), op);
    T total = scan_threads(running, op);
    bool is_first = team::rank() == 0;
    if constexpr (!std::is_same<Start, no_start>::value) {
      T initial = start(total);
      running = is_first ? initial : static_cast<T>(op(initial, running));
      is_first = false;
    }
#pragma unroll
    for (int item = 0; item < Items; ++item) {
      T next = item == 0 && is_first ? input[0] : static_cast<T>(op(running, input[item]));
      output[item] = Inclusive ? next : running;
      running = next;
    }
    return total;
  }
};

#endif

} // namespace VKKCC_CUB
