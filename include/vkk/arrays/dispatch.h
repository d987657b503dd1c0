// Steps of an array kernel that the headers write as kernels, such as those of a sort.
#pragma once

#include <vkk/kernel.h>

#ifdef __VKKC__

namespace vkk::detail {

template <class Body> void call_step(const Body* words) {
  // The closure arrives as integers. In a copy that has its type, the optimizer sees which array
  // each pointer is from, also after a barrier.
  const Body body = *words;
  body();
}

/// Runs `body()` in each invocation of `groups` workgroups, which may be none. It must capture by
/// value, and the expressions that it holds must have no reductions.
template <int WorkgroupSize, class Body>
void dispatch(const char* purpose, index_t groups, const Body& body) {
  builtin::array_dispatch(purpose, reinterpret_cast<void (*)()>(&call_step<Body>),
                          describe_value(body), WorkgroupSize, groups);
}

} // namespace vkk::detail

#endif
