// A thread's place in its block and grid, and the ways in which a block's threads meet.
#pragma once

#include <vector_types.h>
#include <vkkcc/builtins.h>

namespace vkkcc {

template <vkk::builtin::id_kind Kind> struct axes {
  __declspec(property(get = get_x)) unsigned x;
  __declspec(property(get = get_y)) unsigned y;
  __declspec(property(get = get_z)) unsigned z;

  static VKKCC_DEVICE unsigned get_x() { return vkk::builtin::id(Kind, 0); }
  static VKKCC_DEVICE unsigned get_y() { return vkk::builtin::id(Kind, 1); }
  static VKKCC_DEVICE unsigned get_z() { return vkk::builtin::id(Kind, 2); }

  __device__ operator uint3() const { return {x, y, z}; }
  __device__ operator dim3() const { return {x, y, z}; }
};

} // namespace vkkcc

static constexpr __device__ vkkcc::axes<vkk::builtin::id_kind::local_id> threadIdx{};
static constexpr __device__ vkkcc::axes<vkk::builtin::id_kind::group_id> blockIdx{};
static constexpr __device__ vkkcc::axes<vkk::builtin::id_kind::local_size> blockDim{};
static constexpr __device__ vkkcc::axes<vkk::builtin::id_kind::group_count> gridDim{};

VKKCC_DEVICE void __syncthreads() { vkk::builtin::barrier(); }

/// Any thread may have returned, so all the others clear the count.
VKKCC_DEVICE int __syncthreads_count(int predicate) {
  using namespace vkk::builtin;
  static __shared__ unsigned count;
  barrier();
  atomic(&count, operation::store, order::relaxed, scope::workgroup, 0u, 0u);
  barrier();
  if (predicate)
    atomic(&count, operation::add, order::relaxed, scope::workgroup, 1u, 0u);
  barrier();
  return int(count);
}
VKKCC_DEVICE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
VKKCC_DEVICE int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }

VKKCC_DEVICE void __threadfence_block() {
  vkk::builtin::fence(vkk::builtin::order::seq_cst, vkk::builtin::scope::workgroup);
}
VKKCC_DEVICE void __threadfence() {
  vkk::builtin::fence(vkk::builtin::order::seq_cst, vkk::builtin::scope::device);
}
VKKCC_DEVICE void __threadfence_system() { __threadfence(); }

VKKCC_DEVICE void __trap() { __builtin_trap(); }
VKKCC_DEVICE void __brkpt() { __builtin_trap(); }
/// CUDA allows any time from none to twice what is asked for.
VKKCC_DEVICE void __nanosleep(unsigned) {}
