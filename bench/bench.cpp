#include "bench.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <sstream>

namespace bench {
namespace {

double median(std::vector<double> values) {
  auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

void check_result(const Comparison& comparison, const Contender& contender) {
  comparison.reset();
  contender.enqueue();
  try {
    comparison.check();
  } catch (const std::range_error& error) {
    throw std::runtime_error(comparison.title + ", " + contender.name + ": " + error.what());
  }
}

/// Gives a mark before each run, and one after the last.
std::vector<vkk::Event> enqueue_rounds(const vkk::Queue& queue,
                                       const std::vector<Contender>& contenders, int rounds) {
  std::vector<vkk::Event> marks{queue.mark()};
  for (int round = 0; round < rounds; ++round) {
    for (const Contender& contender : contenders) {
      contender.enqueue();
      marks.push_back(queue.mark());
    }
  }
  return marks;
}

/// Turns are taken so that a change of clock speed or temperature reaches all alike. The host does
/// not wait between runs, because a GPU slows its clocks when it idles.
std::vector<double> median_seconds(const vkk::Queue& queue,
                                   const std::vector<Contender>& contenders, double warm_up_seconds,
                                   int rounds) {
  for (double spent = 0; spent < warm_up_seconds;) {
    std::vector<vkk::Event> marks = enqueue_rounds(queue, contenders, 10);
    spent += marks.back().seconds_since(marks.front());
  }
  std::vector<vkk::Event> marks = enqueue_rounds(queue, contenders, rounds);
  std::vector<std::vector<double>> samples(contenders.size());
  for (std::size_t run = 0; run + 1 < marks.size(); ++run)
    samples[run % contenders.size()].push_back(marks[run + 1].seconds_since(marks[run]));
  std::vector<double> medians(contenders.size());
  std::ranges::transform(samples, medians.begin(), median);
  return medians;
}

} // namespace

Bench::Bench(vkk::Device device, std::filesystem::path kernels, bool small)
    : device_(std::move(device)), kernels_(std::move(kernels)), small_(small) {}

vkk::Kernel Bench::kernel(const std::string& bundle, const std::string& name) const {
  return vkk::Bundle::load(kernels_ / (bundle + ".vkk")).kernel(name);
}

// <random>'s distributions would take longer to fill 2^28 floats than all the kernels take to run.
std::vector<float> Bench::random_floats(std::size_t count) {
  std::vector<float> values(count);
  for (float& value : values) {
    random_state_ = random_state_ * 6364136223846793005u + 1442695040888963407u;
    value = static_cast<float>(random_state_ >> 40) * 0x1p-23f - 1;
  }
  return values;
}

void Bench::compare(const Comparison& comparison) const {
  std::vector<Contender> contenders{comparison.ours};
  contenders.insert(contenders.end(), comparison.glsl.begin(), comparison.glsl.end());
  for (const Contender& contender : contenders)
    check_result(comparison, contender);
  std::vector<double> seconds =
      median_seconds(queue(), contenders, small_ ? 0 : 1, small_ ? 3 : 31);

  auto print_speed = [&](const char* who, double time) {
    std::printf("  %s %8.3f ms %7.1f %-7s", who, time * 1e3, comparison.work / time,
                comparison.unit.c_str());
  };
  std::printf("%-24s", comparison.title.c_str());
  print_speed("vkkc", seconds[0]);
  if (comparison.glsl.empty()) {
    std::printf("  the device cannot run the GLSL\n");
  } else {
    auto best = std::min_element(seconds.begin() + 1, seconds.end());
    print_speed("GLSL", *best);
    std::printf("  ratio %.3f  (%s)\n", *best / seconds[0],
                contenders[best - seconds.begin()].name.c_str());
  }
  std::fflush(stdout);
}

vkk::Array as_vectors(const vkk::Array& array) {
  vkk::Geometry geometry = array.geometry();
  std::size_t last = array.rank() - 1;
  geometry.shape[last] /= 16 / geometry.type.size;
  geometry.byte_strides[last] = 16;
  geometry.type = vkk::ElementType::record(16);
  return array.viewed(geometry);
}

void require_close(double actual, double expected, double tolerance, std::size_t index) {
  if (std::abs(actual - expected) <= tolerance)
    return;
  std::ostringstream message;
  message << "wrong result at " << index << ": " << actual << ", expected " << expected;
  throw std::range_error(message.str());
}

} // namespace bench
