// The cooperative groups that a launch makes, and the functions that take any group.
#pragma once

#include <vkkcc/collectives/lanes.h>

namespace cooperative_groups {

#ifdef __VKKC__

namespace detail {

using namespace vkkcc::collectives;

/// Only a whole block has a barrier, so a tile of several warps borrows it.
VKKCC_DEVICE void sync_wide_tiles() {
  if (static_cast<unsigned>(__syncthreads_count(1)) != threads_in_block())
    vkk::builtin::fault("a tile of more than 32 threads needs the whole block to make each call");
}

enum class group_kind { lanes, wide_tile, block };

/// What a group is. It is known when compiling, once calls are inlined.
struct membership {
  group_kind kind;
  unsigned rank, size;
  unsigned lanes; ///< The members in this thread's warp.
};

} // namespace detail

/// Any group within a block.
class thread_group {
public:
  __device__ explicit thread_group(detail::membership members) : members_(members) {}

  __device__ unsigned long long thread_rank() const { return members_.rank; }
  __device__ unsigned long long num_threads() const { return members_.size; }
  __device__ unsigned long long size() const { return members_.size; }
  __device__ bool is_valid() const { return true; }

  __device__ void sync() const {
    if (members_.kind == detail::group_kind::block)
      __syncthreads();
    else if (members_.kind == detail::group_kind::wide_tile)
      detail::sync_wide_tiles();
    else
      __syncwarp(members_.lanes);
  }

  __device__ const detail::membership& members() const { return members_; }

private:
  detail::membership members_;
};

class thread_block : public thread_group {
public:
  struct arrival_token {};

  __device__ thread_block()
      : thread_group({detail::group_kind::block, thread_rank(), size(), detail::all_lanes}) {}

  __device__ static void sync() { __syncthreads(); }
  __device__ static arrival_token barrier_arrive() { return {}; }
  __device__ static void barrier_wait(arrival_token&&) { __syncthreads(); }

  __device__ static unsigned thread_rank() { return detail::rank_in_block(); }
  __device__ static unsigned num_threads() { return detail::threads_in_block(); }
  __device__ static unsigned size() { return num_threads(); }
  __device__ static dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
  __device__ static dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
  __device__ static dim3 dim_threads() { return {blockDim.x, blockDim.y, blockDim.z}; }
  __device__ static dim3 group_dim() { return dim_threads(); }
};

/// Wide tiles bring their own shared memory, so this holds nothing.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

VKKCC_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned MaxBlockSize>
VKKCC_DEVICE thread_block this_thread_block(block_tile_memory<MaxBlockSize>&) {
  return {};
}

#define VKKCC_NO_GRID_SYNC                                                                         \
  __attribute__((unavailable("a grid-wide sync is not supported, because Vulkan does not promise " \
                             "that all blocks run at once; split the kernel into two launches")))

class grid_group {
public:
  struct arrival_token {};

  /// No launch is cooperative.
  __device__ bool is_valid() const { return false; }
  __device__ void sync() const VKKCC_NO_GRID_SYNC;
  __device__ arrival_token barrier_arrive() const VKKCC_NO_GRID_SYNC;
  __device__ void barrier_wait(arrival_token&&) const VKKCC_NO_GRID_SYNC;
  __device__ operator thread_group() const __attribute__((
      unavailable("a grid cannot be a thread_group, because a grid-wide sync is not supported")));

  __device__ static unsigned long long block_rank() {
    return blockIdx.x + gridDim.x * (blockIdx.y + 1ull * gridDim.y * blockIdx.z);
  }
  __device__ static unsigned long long thread_rank() {
    return block_rank() * detail::threads_in_block() + detail::rank_in_block();
  }
  __device__ static unsigned long long num_blocks() {
    return 1ull * gridDim.x * gridDim.y * gridDim.z;
  }
  __device__ static unsigned long long num_threads() {
    return num_blocks() * detail::threads_in_block();
  }
  __device__ static unsigned long long size() { return num_threads(); }
  __device__ static dim3 block_index() { return thread_block::group_index(); }
  __device__ static dim3 dim_blocks() { return {gridDim.x, gridDim.y, gridDim.z}; }
  __device__ static dim3 group_dim() { return dim_blocks(); }
  __device__ static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  __device__ static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
};

VKKCC_DEVICE grid_group this_grid() { return {}; }

template <class Group> VKKCC_DEVICE void sync(const Group& group) { group.sync(); }
template <class Group> VKKCC_DEVICE void synchronize(const Group& group) { group.sync(); }
__device__ void sync(const grid_group&) VKKCC_NO_GRID_SYNC;
__device__ void synchronize(const grid_group&) VKKCC_NO_GRID_SYNC;

#undef VKKCC_NO_GRID_SYNC

// These are types so that a program gets one error, where it asks for the group.
class cluster_group : public thread_block {};
class multi_grid_group : public thread_block {};
__device__ cluster_group this_cluster()
    __attribute__((unavailable("clusters of blocks are not supported")));
__device__ multi_grid_group this_multi_grid()
    __attribute__((unavailable("groups that span several devices are not supported")));

template <class Group> VKKCC_DEVICE auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group> VKKCC_DEVICE auto group_size(const Group& group) { return group.size(); }

template <class Group, class Function, class... Arguments>
VKKCC_DEVICE void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0)
    function(static_cast<Arguments&&>(arguments)...);
}

#endif

} // namespace cooperative_groups
