// Makes and checks gigabytes of data in a fraction of a second.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace bench {

/// Random numbers as a function of their index, so a check needs no copy of the input.
struct Random {
  std::uint64_t seed;

  std::uint32_t bits(std::uint64_t index) const {
    std::uint64_t mixed = (index + (seed << 40)) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
    return mixed >> 32;
  }
  /// Uniform in [-1, 1).
  float operator()(std::uint64_t index) const {
    return static_cast<float>(bits(index) >> 8) * 0x1p-23f - 1;
  }
};

/// Shares [0, count) among all cores, and passes on an exception.
void for_each_part(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

void for_each_index(std::size_t count, auto work) {
  for_each_part(count, [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i)
      work(i);
  });
}

template <class T> std::vector<T> tabulate(std::size_t count, auto value) {
  std::vector<T> values(count);
  for_each_index(count, [&](std::size_t i) { values[i] = static_cast<T>(value(i)); });
  return values;
}

} // namespace bench
