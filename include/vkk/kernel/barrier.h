// Ordering between invocations.
#pragma once

#include <vkk/common/std_declarations.h>
#include <vkk/kernel/builtins.h>

namespace vkk {

/// Which invocations an atomic operation or a fence is ordered with.
using scope = builtin::scope;

/// Waits for the whole workgroup, whose earlier writes to shared and buffer memory are then
/// visible.
inline void barrier(detail::call_site site = {}) {
  site.mark();
  builtin::barrier();
}

/// `std::atomic_thread_fence`, within a scope.
inline void fence(std::memory_order order = std::memory_order_seq_cst,
                  scope reach = scope::device) {
  builtin::fence(static_cast<builtin::order>(order), reach);
}

} // namespace vkk
