// What the workloads of vkkc-bench share: the device, the built kernels, and random inputs.
#pragma once

#include <vkk/runtime.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace bench {

/// One way to do a workload.
struct Contender {
  std::string name;
  std::function<void()> enqueue;
};

struct Comparison {
  std::string title;
  double work = 0; ///< In one run, such that work / seconds is in `unit`.
  std::string unit;
  Contender ours;
  /// The fastest is the baseline. Empty if the device cannot run the GLSL.
  std::vector<Contender> glsl;
  /// Puts the output in a state that `check` refuses.
  std::function<void()> reset;
  /// After one run. Throws if the output is wrong.
  std::function<void()> check;
};

class Bench {
public:
  Bench(vkk::Device device, std::filesystem::path kernels, bool small);

  const vkk::DeviceInfo& device() const { return device_.info(); }
  vkk::Queue queue() const { return device_.queue(); }
  bool small() const { return small_; }

  vkk::Kernel kernel(const std::string& bundle, const std::string& name) const;
  std::filesystem::path spirv(const std::string& name) const { return kernels_ / (name + ".spv"); }

  /// Uniform in [-1, 1), and different in each call.
  std::vector<float> random_floats(std::size_t count);

  /// Checks every contender's result, times them in turns, and prints a line.
  void compare(const Comparison& comparison) const;

private:
  vkk::Device device_;
  std::filesystem::path kernels_;
  bool small_;
  std::uint64_t random_state_ = 1;
};

/// The memory of a dense array, with each 16 bytes of its last axis as one element.
vkk::Array as_vectors(const vkk::Array& array);

/// Throws unless the two are within `tolerance`. NaN never passes.
void require_close(double actual, double expected, double tolerance, std::size_t index);

void triad(Bench& bench);
void saxpy(Bench& bench);
void blur(Bench& bench);
void f32_product(Bench& bench);
void f16_product(Bench& bench);

} // namespace bench
