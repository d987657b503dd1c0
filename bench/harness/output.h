// What a workload must leave in a buffer.
#pragma once

#include "harness/buffer.h"
#include "harness/host_data.h"

#include <cmath>

namespace bench {

struct Output {
  Buffer buffer;
  /// Gets the buffer's bytes after one run. Throws std::range_error if they are wrong.
  std::function<void(const void*)> check;
  /// For a kernel that updates the buffer. Otherwise it starts as NaN, or -1.
  std::optional<Buffer> initial{};
};

[[noreturn]] void refuse_result(double actual, double expected, std::size_t index);

/// NaN never passes.
inline void require_close(double actual, double expected, double tolerance, std::size_t index) {
  if (!(std::abs(actual - expected) <= tolerance))
    refuse_result(actual, expected, index);
}

/// Element i must be within `tolerance` of `expected(i)`.
template <class T = float> Output expect(const Buffer& buffer, auto expected, double tolerance) {
  return {buffer, [=, count = buffer.array.size()](const void* bytes) {
            for_each_index(count, [&](std::size_t i) {
              require_close(static_cast<const T*>(bytes)[i], expected(i), tolerance, i);
            });
          }};
}

/// For floats that the host would take many seconds to compute. Every `step`th is compared with
/// `expected`, and all of them with the first result that was checked.
Output expect_sample(const Buffer& buffer, std::size_t step,
                     const std::function<double(std::size_t)>& expected, double tolerance);

} // namespace bench
