#include "harness/clocks.h"

#include <algorithm>
#include <cstdio>

namespace bench {

constexpr int probe_invocations = 1 << 18;

Clocks::Clocks(const vkk::Queue& queue, const std::filesystem::path& probe)
    : queue_(queue), probe_(probe, {.global = probe_invocations, .local = 128},
                            {vkk::Array::zeros<float>(queue, probe_invocations)}, {}) {
  for (double spent = 0; spent < 1;)
    spent += run_probe();
}

double Clocks::run_probe() {
  probe_();
  vkk::Event start = queue_.mark();
  for (int run = 0; run < 30; ++run)
    probe_();
  double seconds = queue_.mark().seconds_since(start);
  best_seconds_ = std::min(best_seconds_, seconds);
  return seconds;
}

void Clocks::wait_until_raised() {
  double seconds = 0;
  for (double spent = 0; spent < 2; spent += seconds) {
    seconds = run_probe();
    if (seconds < 1.03 * best_seconds_)
      return;
  }
  std::printf("The card runs at only %.0f%% of its earlier speed.\n",
              100 * best_seconds_ / seconds);
}

} // namespace bench
