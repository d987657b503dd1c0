#pragma once

#include <vkk/common/index.h>

#include <limits>
#include <stdexcept>
#include <utility>

namespace vkk::host {

/// One to three sizes: `1000`, `{640, 480}`.
struct size3 {
  template <class X, class Y = int, class Z = int>
    requires(std::is_integral_v<X> && std::is_integral_v<Y> && std::is_integral_v<Z>)
  constexpr size3(X x, Y y = 1, Z z = 1) : along{checked(x), checked(y), checked(z)} {}

  index_t along[3];

private:
  template <class Integer> static constexpr index_t checked(Integer size) {
    if (std::cmp_less(+size, 0) || !std::in_range<index_t>(+size))
      throw std::invalid_argument("a size in a launch is negative, or too large for index_t");
    return static_cast<index_t>(size);
  }
};

/// `{.global = 256, .local = 64}`. A host compiler drops a kernel's attributes, so the sizes that
/// they give must be repeated here.
struct range {
  /// Keeps `{4, 3}` from meaning a range of 4 in workgroups of 3.
  struct {
  } by_name = {};
  size3 global = 1;
  /// The workgroup size, which a kernel that cooperates must have.
  size3 local = 0;
  int subgroup_size = 32;
};

} // namespace vkk::host
