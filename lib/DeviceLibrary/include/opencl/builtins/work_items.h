// Ids, barriers and fences.
#pragma once

#include <builtins/lanes.h>

namespace vkk::opencl::library {

using builtin::id_kind;

#define VKK_ID(name, kind)                                                                         \
  template <class R> R name(unsigned axis) { return R(builtin::id(id_kind::kind, int(axis))); }
VKK_ID(get_global_id, global_id)
VKK_ID(get_global_size, global_size)
VKK_ID(get_local_id, local_id)
VKK_ID(get_local_size, local_size)
VKK_ID(get_enqueued_local_size, local_size)
VKK_ID(get_group_id, group_id)
VKK_ID(get_num_groups, group_count)
#undef VKK_ID

template <class R> R position(unsigned axis) {
  return get_group_id<R>(axis) * get_local_size<R>(axis) + get_local_id<R>(axis);
}
template <class R> R get_global_offset(unsigned axis) {
  return get_global_id<R>(axis) - position<R>(axis);
}
template <class R> R get_global_linear_id() {
  return (position<R>(2) * get_global_size<R>(1) + position<R>(1)) * get_global_size<R>(0) +
         position<R>(0);
}
template <class R> R get_local_linear_id() {
  return (get_local_id<R>(2) * get_local_size<R>(1) + get_local_id<R>(1)) * get_local_size<R>(0) +
         get_local_id<R>(0);
}
/// A launch does not tell a last axis of size 1 from none.
template <class R> R get_work_dim() {
  return get_global_size<long>(2) > 1 ? 3 : get_global_size<long>(1) > 1 ? 2 : 1;
}

template <class R> R barrier(unsigned) { builtin::barrier(); }
template <class R> R work_group_barrier(unsigned, unsigned = 0) { builtin::barrier(); }

template <class R> R mem_fence(unsigned flags) {
  constexpr unsigned of_local_memory = 1;
  if (flags == of_local_memory)
    builtin::fence(builtin::order::acq_rel, builtin::scope::workgroup);
  else
    builtin::fence(builtin::order::acq_rel, builtin::scope::device);
}
template <class R> R read_mem_fence(unsigned flags) { mem_fence<R>(flags); }
template <class R> R write_mem_fence(unsigned flags) { mem_fence<R>(flags); }

template <class R, class T> R prefetch(T *, unsigned long) {}

} // namespace vkk::opencl::library
