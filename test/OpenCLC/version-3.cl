// What OpenCL C 3.0 adds: generic pointers, linear ids and C11's atomics.
// RUN: %{compare} %s %t -cl-std=CL3.0

#include "Inputs/record.cl"

uint first_of(const uint* anywhere) { return *anywhere; }

TEST(additions) {
  size_t own = get_local_linear_id();
  local atomic_uint* counters = (local atomic_uint*)scratch;
  if (own < 3)
    atomic_store_explicit(&counters[own], 5, memory_order_relaxed, memory_scope_work_group);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_add_explicit(&counters[0], ctz(words[0]), memory_order_relaxed,
                            memory_scope_work_group);
  atomic_fetch_max(&counters[1], words[1]);
  for (uint seen = atomic_load(&counters[2]);
       !atomic_compare_exchange_weak(&counters[2], &seen, seen + 3);) {
  }
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  uint mine = get_global_linear_id();
  EXACT(first_of(own % 3 == 0 ? &mine : own % 3 == 1 ? (const uint*)words : (const uint*)scratch));
  EXACT(scratch[1]), EXACT(scratch[2]);
}
