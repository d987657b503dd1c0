// Reductions and scans over a workgroup. Like a barrier, every invocation must reach them.
//
// Each subgroup reduces its own values and publishes the result in shared memory. Usually each lane
// then reads one of those, and the subgroup reduces again. Otherwise every invocation reads them
// all. How many subgroups there are is not known when compiling, so they take turns at a fixed
// number of slots; one turn serves 1024 invocations in subgroups of 32.
#pragma once

#include <vkk/kernel/barrier.h>
#include <vkk/kernel/ids.h>
#include <vkk/kernel/shared.h>
#include <vkk/kernel/subgroup.h>

namespace vkk {
namespace detail {

inline constexpr int workgroup_slots = 32;

/// Each instantiation is one array, so all exchanges of a type share it.
template <class T> view<T> exchange_slots() { return shared<T, workgroup_slots>(); }

inline int workgroup_invocations() {
  return static_cast<int>(local_size(0) * local_size(1) * local_size(2));
}

/// Whether every subgroup has a lane for each subgroup, and each subgroup a slot.
inline bool lanes_cover_subgroups() {
  int count = subgroup::count();
  return count * subgroup::size() == workgroup_invocations() && count <= subgroup::size() &&
         count <= workgroup_slots;
}

/// Lane k gets the value of subgroup k, and lanes past the last subgroup get that of the first.
template <class T> T deal_to_lanes(T value) {
  auto slots = exchange_slots<T>();
  if (subgroup::elect())
    slots[subgroup::id()] = value;
  barrier();
  value = slots[subgroup::lane() < subgroup::count() ? subgroup::lane() : 0];
  barrier();
  return value;
}

/// Of `count` numbered values, this invocation gives number `own` if it `publishes`. Every
/// invocation then gets `receive(number, value)` for all of them, in order.
template <class T, class Receive>
void exchange_in_workgroup(int count, int own, bool publishes, T value, Receive receive) {
  auto slots = exchange_slots<T>();
  for (int first = 0; first < count; first += workgroup_slots) {
    if (publishes && own >= first && own < first + workgroup_slots)
      slots[own - first] = value;
    barrier();
    // Unrolled, this seldom used path would be most of a kernel's code.
#ifdef __VKKC__
#pragma nounroll
#endif
    for (int slot = 0; slot < workgroup_slots && first + slot < count; ++slot)
      receive(first + slot, slots[slot]);
    barrier();
  }
}

template <class How> typename How::word workgroup_reduce(typename How::word value, call_site site) {
  site.mark();
  auto part = How::over_subgroup(builtin::scan_kind::reduce, value);
  if (lanes_cover_subgroups()) {
    part = deal_to_lanes(part);
    site.mark();
    return How::over_subgroup(builtin::scan_kind::reduce,
                              subgroup::lane() < subgroup::count() ? part : How::padding(part));
  }
  auto total = part;
  exchange_in_workgroup(subgroup::count(), subgroup::id(), subgroup::elect(), part,
                        [&](int number, typename How::word other) {
                          total = number == 0 ? other : How::combine(total, other);
                        });
  return total;
}

/// Needs nothing of subgroups, and takes time in proportion to the workgroup's size.
template <class How, builtin::scan_kind Kind>
typename How::word serial_workgroup_scan(typename How::word value) {
  int own = static_cast<int>(local_index());
  auto before = How::neutral();
  exchange_in_workgroup(workgroup_invocations(), own, true, value,
                        [&](int number, typename How::word other) {
                          if (number < own + (Kind == builtin::scan_kind::inclusive))
                            before = number == 0 ? other : How::combine(before, other);
                        });
  return before;
}

template <class How, builtin::scan_kind Kind>
typename How::word workgroup_scan(typename How::word value, call_site site) {
  using word = typename How::word;
  struct part {
    word total;
    word in_order; ///< Of the same type, so that the shared array needs no reinterpreting.
  };
  // Devices usually deal invocations to lanes in order, but need not.
  bool in_order =
      subgroup::all(local_index() == subgroup::id() * subgroup::size() + subgroup::lane());
  site.mark();
  word within = How::over_subgroup(Kind, value);
  part own{How::over_subgroup(builtin::scan_kind::reduce, value), word(in_order)};
  word before = How::neutral();
  if (lanes_cover_subgroups()) {
    part other = deal_to_lanes(own);
    in_order = subgroup::all(other.in_order != 0);
    site.mark();
    before = How::over_subgroup(builtin::scan_kind::reduce,
                                subgroup::lane() < subgroup::id() ? other.total : before);
  } else {
    exchange_in_workgroup(subgroup::count(), subgroup::id(), subgroup::elect(), own,
                          [&](int number, part other) {
                            in_order = in_order && other.in_order != 0;
                            if (number < subgroup::id())
                              before = How::combine(before, other.total);
                          });
  }
  if (!in_order)
    return serial_workgroup_scan<How, Kind>(value);
  return subgroup::id() == 0 ? within : How::combine(before, within);
}

template <builtin::operation Op, builtin::scan_kind Kind, class T>
auto over_workgroup(const T& value, call_site site) {
  site.gather_workgroup();
  return lanewise(
      [=](auto scalar) {
        using how = reduction<Op, decltype(scalar)>;
        auto word = static_cast<typename how::word>(scalar);
        if constexpr (Kind == builtin::scan_kind::reduce)
          return static_cast<typename how::result>(workgroup_reduce<how>(word, site));
        else
          return static_cast<typename how::result>(workgroup_scan<how, Kind>(word, site));
      },
      value);
}

} // namespace detail

namespace workgroup {

// Scans run in the order of `local_index()`.
VKK_DEFINE_REDUCTIONS(over_workgroup)

// Templates, so that a file that does not call them instantiates nothing.
template <class T> bool any(T value, detail::call_site site = {}) {
  return workgroup::bit_or(!!value, site);
}

template <class T> bool all(T value, detail::call_site site = {}) {
  return !workgroup::any(!value, site);
}

/// The value of the invocation whose `local_index()` is `source`.
template <class T> T broadcast(T value, index_t source, detail::call_site site = {}) {
  site.gather_workgroup();
  auto slot = shared<T, 1>();
  if (local_index() == source)
    slot[0] = value;
  vkk::barrier();
  value = slot[0];
  vkk::barrier();
  return value;
}

} // namespace workgroup
} // namespace vkk
