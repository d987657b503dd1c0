// Operations among the invocations that a device runs in step. Those that are active take part: the
// ones that took the same branches to get here.
#pragma once

#include <vkk/kernel/reduction.h>

namespace vkk {
namespace detail {

template <builtin::operation Op, builtin::scan_kind Kind, class T>
auto subgroup_scan(const T& value, call_site site) {
  return lanewise(
      [=](auto scalar) {
        using how = reduction<Op, decltype(scalar)>;
        site.mark();
        return static_cast<typename how::result>(
            how::over_subgroup(Kind, static_cast<typename how::word>(scalar)));
      },
      value);
}

template <builtin::shuffle_kind Kind, class T> T shuffle(T value, int lane, call_site site) {
  static_assert(__is_trivially_copyable(T), "a shuffled value must be trivially copyable");
  constexpr int count = (sizeof(T) + 3) / 4;
  unsigned words[count] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  site.mark();
  [&]<int... Word>(sequence<int, Word...>) {
    ((words[Word] = builtin::subgroup_shuffle(Kind, words[Word], static_cast<unsigned>(lane))),
     ...);
  }(indices<count>());
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

inline bool vote(builtin::vote_kind kind, bool value, call_site site) {
  site.mark();
  return builtin::subgroup_vote(kind, value);
}

} // namespace detail

namespace subgroup {

/// The number of lanes. The last subgroup of a workgroup may have fewer invocations.
inline int size() { return builtin::id(builtin::id_kind::subgroup_size, 0); }
inline int lane() { return builtin::id(builtin::id_kind::subgroup_lane, 0); }
/// Which of the workgroup's subgroups this is.
inline int id() { return builtin::id(builtin::id_kind::subgroup_id, 0); }
inline int count() { return builtin::id(builtin::id_kind::subgroup_count, 0); }

/// `vkk::barrier()` for one subgroup.
inline void barrier(detail::call_site site = {}) {
  site.mark();
  builtin::subgroup_barrier();
}

VKK_DEFINE_REDUCTIONS(subgroup_scan)

inline bool any(bool value, detail::call_site site = {}) {
  return detail::vote(builtin::vote_kind::any, value, site);
}

inline bool all(bool value, detail::call_site site = {}) {
  return detail::vote(builtin::vote_kind::all, value, site);
}

/// True in the lowest active lane only.
inline bool elect(detail::call_site site = {}) {
  return detail::vote(builtin::vote_kind::elect, true, site);
}

/// One bit for each of up to 128 lanes.
struct lane_mask {
  unsigned words[4];

  constexpr bool test(int lane) const {
    // Selecting, not indexing, keeps the words in registers.
    unsigned word = lane < 64 ? (lane < 32 ? words[0] : words[1]) : lane < 96 ? words[2] : words[3];
    return (word >> (lane & 31) & 1) != 0;
  }

  /// How many of the lanes below `end` are set.
  constexpr int count(int end = 128) const {
    return count_below(words[0], end) + count_below(words[1], end - 32) +
           count_below(words[2], end - 64) + count_below(words[3], end - 96);
  }

  /// The lowest lane that is set, or -1.
  constexpr int first() const {
    return words[0]   ? __builtin_ctz(words[0])
           : words[1] ? 32 + __builtin_ctz(words[1])
           : words[2] ? 64 + __builtin_ctz(words[2])
           : words[3] ? 96 + __builtin_ctz(words[3])
                      : -1;
  }

  constexpr explicit operator bool() const {
    return (words[0] | words[1] | words[2] | words[3]) != 0;
  }
  constexpr bool operator==(const lane_mask&) const = default;

private:
  static constexpr int count_below(unsigned word, int end) {
    return end <= 0 ? 0 : __builtin_popcount(end >= 32 ? word : word << (32 - end));
  }
};

/// The active lanes where `value` is true.
inline lane_mask ballot(bool value, detail::call_site site = {}) {
  site.mark();
  return {{builtin::subgroup_ballot(value, 0), builtin::subgroup_ballot(value, 1),
           builtin::subgroup_ballot(value, 2), builtin::subgroup_ballot(value, 3)}};
}

// These take any trivially copyable type. The result is unspecified where the source lane is
// inactive or out of range.

template <class T> T shuffle(T value, int lane, detail::call_site site = {}) {
  return detail::shuffle<builtin::shuffle_kind::index>(value, lane, site);
}

/// From lane `lane() ^ mask`.
template <class T> T shuffle_xor(T value, int mask, detail::call_site site = {}) {
  return detail::shuffle<builtin::shuffle_kind::bit_xor>(value, mask, site);
}

/// From lane `lane() - distance`.
template <class T> T shuffle_up(T value, int distance, detail::call_site site = {}) {
  return detail::shuffle<builtin::shuffle_kind::up>(value, distance, site);
}

/// From lane `lane() + distance`.
template <class T> T shuffle_down(T value, int distance, detail::call_site site = {}) {
  return detail::shuffle<builtin::shuffle_kind::down>(value, distance, site);
}

template <class T> T broadcast(T value, int lane, detail::call_site site = {}) {
  return detail::shuffle<builtin::shuffle_kind::index>(value, lane, site);
}

/// From the lowest active lane.
template <class T> T broadcast_first(T value, detail::call_site site = {}) {
  return detail::shuffle<builtin::shuffle_kind::first>(value, 0, site);
}

} // namespace subgroup
} // namespace vkk
