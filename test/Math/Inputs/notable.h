#pragma once

#include <limits>
#include <vector>

/// C's special cases, the ends of the format, and arguments whose results people expect to be
/// exact. The more arguments a function has, the fewer values each takes.
template <class T> std::vector<T> notable_values(int argument_count) {
  using limits = std::numeric_limits<T>;
  constexpr T epsilon = limits::epsilon();
  std::vector<T> values = {0,
                           1,
                           3,
                           limits::infinity(),
                           limits::quiet_NaN(),
                           limits::denorm_min(),
                           limits::min(),
                           limits::max(),
                           1 + epsilon};
  if (argument_count < 3)
    values.insert(values.end(),
                  {0.5, 1.5, 2, 2.5, 4, 5, 9, 10, 1 - epsilon / 2, 2 - epsilon,
                   limits::min() - limits::denorm_min(), 1 / epsilon + 1, 2 / epsilon});
  if (argument_count < 2) {
    // The last is the float, or the double, that is nearest to a multiple of pi / 2.
    values.insert(values.end(),
                  {T(0.5) - epsilon / 4, 1 / epsilon - T(0.5), 1000, T(1e4), T(1e5), T(1e6), T(1e9),
                   T(1e10), T(sizeof(T) == 4 ? 0x1.f37c8ap95 : 0x1.6ac5b262ca1ffp849)});
    for (int whole = 6; whole <= 128; ++whole)
      values.push_back(T(whole));
  }
  for (T value : std::vector<T>(values))
    values.push_back(-value);
  return values;
}
