// Times candidates by the device's clock.
#include "harness/bench.h"

#include <algorithm>
#include <random>

namespace bench {
namespace {

constexpr double warm_up_seconds = 0.02, block_seconds = 0.1;

struct Series {
  const Candidate* candidate;
  std::vector<double> seconds;
};

/// Turns are taken so that a change of clock speed or temperature reaches all alike, and in random
/// order, or the pauses between the runtime's submissions would fall to one candidate. The host
/// does not wait between runs, because a GPU slows its clocks when it idles.
void take_turns(std::vector<Series*> turns, int most_rounds, bool warms_up, auto mark,
                auto seconds_between) {
  std::minstd_rand random(turns.front()->seconds.size() + 1);
  std::vector<Series*> runs;
  auto enqueue_rounds = [&](int rounds) {
    runs.clear();
    std::vector marks{mark()};
    for (int round = 0; round < rounds; ++round) {
      std::ranges::shuffle(turns, random);
      for (Series* series : turns) {
        series->candidate->enqueue();
        marks.push_back(mark());
        runs.push_back(series);
      }
    }
    return marks;
  };
  auto marks = enqueue_rounds(1);
  double round_seconds = std::max(seconds_between(marks.front(), marks.back()), 1e-4);

  int unused = warms_up ? static_cast<int>(warm_up_seconds / round_seconds) + 1 : 0;
  int rounds = std::clamp(static_cast<int>(block_seconds / round_seconds), 3, most_rounds);
  marks = enqueue_rounds(unused + rounds);
  for (std::size_t run = unused * turns.size(); run < runs.size(); ++run)
    runs[run]->seconds.push_back(seconds_between(marks[run], marks[run + 1]));
}

} // namespace

std::vector<Timing> Bench::measure(const Candidates& candidates, int blocks, int most_rounds) {
  vkk::Queue queue = device_.queue();
  std::vector<Series> all(candidates.size());
  std::vector<Series*> in_vulkan, in_cuda;
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i].candidate = &candidates[i];
    (runs_in_cuda(candidates[i].side) ? in_cuda : in_vulkan).push_back(&all[i]);
    // The first launch compiles.
    candidates[i].enqueue();
  }
  if (clocks_)
    clocks_->wait_until_raised();
  // The two APIs would share the card's time, so one ends before the other starts.
  for (int block = 0; block < blocks; ++block) {
    take_turns(
        in_vulkan, most_rounds, !options_.small, [&] { return queue.mark(); },
        [](const vkk::Event& start, const vkk::Event& end) { return end.seconds_since(start); });
    if (!in_cuda.empty())
      take_turns(
          in_cuda, most_rounds, !options_.small, [&] { return cuda_->mark(); },
          [&](const auto& start, const auto& end) { return cuda_->seconds_between(start, end); });
  }

  std::vector<Timing> medians;
  for (auto& [candidate, seconds] : all) {
    std::ranges::sort(seconds);
    std::size_t count = seconds.size();
    double median = seconds[count / 2], spread = seconds[count * 3 / 4] - seconds[count / 4];
    medians.push_back({candidate->side, candidate->name, median, spread / median});
  }
  return medians;
}

} // namespace bench
