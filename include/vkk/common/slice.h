// NumPy's slices: `slice(start, stop, step)` is `start:stop:step`.
#pragma once

#include <vkk/common/index.h>
#include <vkk/common/traits.h>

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
    selection found = select_from_any_start(extent);
    return {found.count == 0 ? 0 : found.start, found.count, found.step};
  }

  /// The same, but an empty selection may start past the end. Constant bounds then give a constant
  /// start, and slices that drop equally many elements get the same formula for their count.
  constexpr selection select_from_any_start(index_type extent) const {
    if (!start_.given && !stop_.given && step_ == 1)
      return {0, extent, 1};
    if (step_ > 0)
      return select_forwards(extent);
    index_type start = place_backwards(start_, extent - 1, extent);
    index_type stop = place_backwards(stop_, -1, extent);
    return {start, step_ < 0 && stop < start ? (stop - start + 1) / step_ + 1 : 0, step_};
  }

private:
  static constexpr index_type place_backwards(bound end, index_type absent, index_type extent) {
    if (!end.given)
      return absent;
    index_type position = end.value < 0 ? end.value + extent : end.value;
    return position < -1 ? -1 : position > extent - 1 ? extent - 1 : position;
  }

  constexpr selection select_forwards(index_type extent) const {
    using size = detail::conditional<sizeof(index_type) == 4, unsigned, unsigned long long>;
    index_type from_end = start_.value < 0 ? start_.value + extent : start_.value;
    index_type start = from_end < 0 ? 0 : from_end;
    bool stops_early = stop_.given && stop_.value >= 0 && stop_.value < extent;
    auto end = static_cast<size>(stops_early ? stop_.value : extent);
    size dropped = static_cast<size>(start) - static_cast<size>(stop_.value < 0 ? stop_.value : 0);
    auto span = static_cast<index_type>(end > dropped ? end - dropped : 0);
    return {start, step_ == 1 || span == 0 ? span : (span - 1) / step_ + 1, step_};
  }

  bound start_ = none;
  bound stop_ = none;
  index_type step_ = 1;
};

} // namespace vkk
