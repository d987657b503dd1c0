// NumPy's slices: `slice(start, stop, step)` is `start:stop:step`.
#pragma once

#include <vkk/common/index.h>

namespace vkk {

/// Leaves a bound of a slice out.
inline constexpr struct none_t {
} none{};

/// Among the arguments of a slicing, inserts an axis of extent 1.
inline constexpr struct newaxis_t {
} newaxis{};

class slice {
public:
  // The host slices arrays of any size; a kernel must not need 64-bit integers to slice.
#ifdef __VKKC__
  using index_type = index_t;
#else
  using index_type = long long;
#endif

  /// An integer or `none`.
  struct bound {
    constexpr bound(none_t) {}
    template <class Integer>
      requires requires(Integer value) { value % 1; }
    constexpr bound(Integer value) : value(narrowed(+value)), given(1) {}

    /// A signed bound that is too wide for an index lies past that end of any axis.
    template <class Integer> static constexpr index_type narrowed(Integer wide) {
      if constexpr (sizeof(Integer) > sizeof(index_type) && Integer(-1) < 0)
        return static_cast<index_type>(wide > __INT_MAX__    ? __INT_MAX__
                                       : wide < -__INT_MAX__ ? -__INT_MAX__
                                                             : wide);
      else
        return static_cast<index_type>(wide);
    }

    index_type value = 0;
    int given = 0;
  };

  /// The indices `start + k * step` for k below `count`.
  struct selection {
    index_type start, count, step;
  };

  constexpr slice() = default;
  constexpr explicit slice(bound stop) : stop_(stop) {}
  constexpr slice(bound start, bound stop, bound step = none)
      : start_(start), stop_(stop), step_(step.given ? step.value : 1) {}

  constexpr index_type step() const { return step_; }

  /// What this selects from an axis. A step of 0, which callers report, selects nothing.
  constexpr selection select(index_type extent) const {
    if (!start_.given && !stop_.given && step_ == 1)
      return {0, extent, 1};
    index_type lowest = step_ < 0 ? -1 : 0;
    index_type highest = extent + lowest;
    index_type start = place(start_, step_ < 0 ? highest : lowest, lowest, extent);
    index_type stop = place(stop_, step_ < 0 ? lowest : highest, lowest, extent);
    if (step_ > 0 && start < stop)
      return {start, (stop - start - 1) / step_ + 1, step_};
    if (step_ < 0 && stop < start)
      return {start, (stop - start + 1) / step_ + 1, step_};
    return {0, 0, step_};
  }

private:
  static constexpr index_type place(bound end, index_type absent, index_type lowest,
                                    index_type extent) {
    if (!end.given)
      return absent;
    index_type position = end.value < 0 ? end.value + extent : end.value;
    return position < lowest ? lowest : position > extent + lowest ? extent + lowest : position;
  }

  bound start_ = none;
  bound stop_ = none;
  index_type step_ = 1;
};

} // namespace vkk
