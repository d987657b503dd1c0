// Tells where a barrier is needed, from the ranges that commands have used since the last one.
#pragma once

#include "Driver.h"

#include <algorithm>

namespace vkk::runtime {

class Hazards {
public:
  /// Notes a command that uses `ranges`; true if a barrier must come before it.
  bool admit(std::span<const BufferRange> ranges) {
    bool needs_barrier = is_unknown_ || used_.size() > max_ranges ||
                         std::ranges::any_of(ranges, [&](auto &range) { return conflicts(range); });
    if (needs_barrier)
      clear();
    for (const BufferRange &range : ranges)
      if (std::ranges::none_of(used_, [&](auto &other) { return covers(other, range); }))
        used_.push_back(range);
    return needs_barrier;
  }

  /// The next command needs a barrier, whatever it uses.
  void assume_anything() { is_unknown_ = true; }

  /// All commands so far are behind a barrier, or have finished.
  void clear() {
    used_.clear();
    is_unknown_ = false;
  }

private:
  /// Past this, a barrier costs less than the search.
  static constexpr std::size_t max_ranges = 128;

  static bool covers(const BufferRange &outer, const BufferRange &inner) {
    return outer.buffer == inner.buffer && (outer.written || !inner.written) &&
           outer.offset <= inner.offset && inner.offset + inner.bytes <= outer.offset + outer.bytes;
  }

  bool conflicts(const BufferRange &range) const {
    return std::ranges::any_of(used_, [&](const BufferRange &other) {
      return other.buffer == range.buffer && (other.written || range.written) &&
             other.offset < range.offset + range.bytes && range.offset < other.offset + other.bytes;
    });
  }

  std::vector<BufferRange> used_; ///< The buffers may be gone: they are only compared.
  bool is_unknown_ = false;
};

} // namespace vkk::runtime
