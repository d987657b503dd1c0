// vkkc-step-overhead: what each step of a warm array kernel costs the host, and what it costs in
// all.
#include <vkk/runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>

namespace {

constexpr int width = 64, depth = 12, positions = 256;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// `launch` gets the number of the round, and `prepare` is not timed.
void measure(const vkk::Device& device, const char* name, int rounds,
             const std::function<void()>& prepare, const std::function<void(int)>& launch) {
  using Clock = std::chrono::steady_clock;
  using Micros = std::chrono::duration<double, std::micro>;
  constexpr int warm_up = 3;
  std::vector<double> calls, totals;
  vkk::DeviceStatistics before, after;
  for (int round = 0; round < warm_up + rounds; ++round) {
    prepare();
    device.wait();
    before = device.statistics();
    Clock::time_point start = Clock::now();
    launch(round);
    Micros call = Clock::now() - start;
    device.wait();
    Micros total = Clock::now() - start;
    after = device.statistics();
    if (round < warm_up)
      continue;
    auto steps = static_cast<double>(after.dispatches - before.dispatches);
    calls.push_back(call.count() / steps);
    totals.push_back(total.count() / steps);
  }
  std::printf("%-30s %7llu %11llu %9.2f %9.2f\n", name,
              static_cast<unsigned long long>(after.dispatches - before.dispatches),
              static_cast<unsigned long long>(after.submissions - before.submissions),
              median(calls), median(totals));
}

} // namespace

int main() try {
  std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  vkk::Bundle bundle = vkk::Bundle::load(folder / "step_overhead.vkk");
  vkk::Device device = vkk::Device::open();
  vkk::Queue queue = device.queue();
  vkk::Array weights = vkk::Array::zeros<float>(queue, {depth, width, width});
  vkk::Array biases = vkk::Array::zeros<float>(queue, {depth, width});
  vkk::Array history = vkk::Array::zeros<float>(queue, {depth, positions, width});
  vkk::Array x = vkk::Array::zeros<float>(queue, width), y = vkk::Array::zeros<float>(queue, width);
  weights.fill(1.0f / width);
  biases.fill(2.0f);
  auto expect_x = [&](float value) {
    if (x.to_vector<float>() != std::vector(width, value))
      throw std::runtime_error("wrong result");
  };
  bool is_cpu = device.info().kind == vkk::DeviceKind::cpu;
  int many = is_cpu ? 21 : 201, few = is_cpu ? 1 : 11;

  std::printf("%s, %s\n", device.info().name.c_str(), device.info().driver.c_str());
  std::printf("%-30s %7s %11s %9s %9s\n", "microseconds for each step", "steps", "submissions",
              "the call", "in all");
  vkk::Kernel layers = bundle.kernel("layers");
  auto measure_layers = [&](const char* name, int rounds, int count, bool moves) {
    measure(
        device, name, rounds, [&] { x.zero(); },
        [&](int round) {
          layers.launch({}, weights, biases, history, x, y, moves ? round : 0, count);
        });
    expect_x(2); // Each layer halves the distance to it.
  };
  measure_layers("a new position each time", many, 34, true);
  measure_layers("the same arguments, replayed", many, 34, false);
  measure_layers("a long loop", few, 5000, true);

  vkk::Kernel count_down = bundle.kernel("count_down");
  measure(
      device, "a loop that the device ends", few, [&] { x.fill(1000.0f); },
      [&](int) { count_down.launch({}, x, y); });
  expect_x(0);
} catch (const std::exception& error) {
  std::fprintf(stderr, "vkkc-step-overhead: error: %s\n", error.what());
  return 1;
}
