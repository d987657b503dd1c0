// Copies that a group makes together. Each member copies its share at once, so a wait is a sync.
#pragma once

#include <cooperative_groups.h>
#include <vkkcc/collectives/copy.h>

#ifdef __VKKC__

namespace cooperative_groups {

template <class Group, class Target, class Source, class Size>
VKKCC_DEVICE void memcpy_async(const Group& group, Target* target, const Source* source,
                               const Size& bytes) {
  detail::copy_together(group.thread_rank(), group.size(), target, source, bytes);
}

/// Copies as many elements as the smaller count says.
template <class Group, class T, class TargetCount, class SourceCount>
VKKCC_DEVICE void memcpy_async(const Group& group, T* target, const TargetCount& target_count,
                               const T* source, const SourceCount& source_count) {
  size_t room = target_count, count = source_count;
  memcpy_async(group, target, source, (room < count ? room : count) * sizeof(T));
}

template <class Group> VKKCC_DEVICE void wait(const Group& group) { group.sync(); }
template <unsigned Pending, class Group> VKKCC_DEVICE void wait_prior(const Group& group) {
  group.sync();
}

} // namespace cooperative_groups

#endif
