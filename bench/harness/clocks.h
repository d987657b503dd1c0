// A GPU lowers its clocks when it idles, and can take a second of work to raise them again.
#pragma once

#include "harness/glsl_launch.h"

namespace bench {

class Clocks {
public:
  /// Runs the probe for a second, to learn its best time.
  Clocks(const vkk::Queue& queue, const std::filesystem::path& probe);

  /// Runs the probe until it is nearly as fast as ever. Warns if that does not happen.
  void wait_until_raised();

private:
  double run_probe();

  vkk::Queue queue_;
  GlslLaunch probe_;
  double best_seconds_ = 1e9;
};

} // namespace bench
