#include "harness/output.h"

#include <cstdio>

namespace bench {

void refuse_result(double actual, double expected, std::size_t index) {
  char message[100];
  std::snprintf(message, sizeof message, "wrong result at %zu: %.10g, expected %.10g", index,
                actual, expected);
  throw std::range_error(message);
}

Output expect_sample(const Buffer& buffer, std::size_t step,
                     const std::function<double(std::size_t)>& expected, double tolerance) {
  std::size_t count = buffer.array.size();
  auto sample = tabulate<double>((count + step - 1) / step,
                                 [&](std::size_t i) { return expected(i * step); });
  auto first_result = std::make_shared<std::vector<float>>();
  return {buffer, [=](const void* bytes) {
            const auto* actual = static_cast<const float*>(bytes);
            if (first_result->empty())
              first_result->assign(actual, actual + count);
            for_each_index(count, [&](std::size_t i) {
              if (i % step == 0)
                require_close(actual[i], sample[i / step], tolerance, i);
              require_close(actual[i], (*first_result)[i], 2 * tolerance, i);
            });
          }};
}

} // namespace bench
