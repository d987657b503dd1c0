// What the workloads of vkkc-bench share: the card, the built kernels, and the way to measure.
#pragma once

#include "harness/clocks.h"
#include "harness/cuda.h"
#include "harness/results.h"

namespace bench {

struct Options {
  std::filesystem::path kernels;
  std::vector<std::string> workloads;
  bool small = false;
  bool no_tuning = false;
  bool show_trials = false;
};

class Bench {
public:
  Bench(vkk::Device device, std::optional<Cuda> cuda, Options options);

  const vkk::DeviceInfo& device() const { return device_.info(); }
  const Results& results() const { return results_; }
  bool wants(const std::string& workload) const;
  int size(int full, int small) const { return options_.small ? small : full; }

  /// Different in each call.
  Random random() { return {++seeds_}; }

  template <class T = float> Buffer empty(const vkk::Shape& shape) const {
    return with_cuda_memory(vkk::Array::empty<T>(device_.queue(), shape));
  }
  /// Element i, in the order of memory, is `value(i)`.
  template <class T = float> Buffer input(const vkk::Shape& shape, auto value) {
    Buffer buffer = empty<T>(shape);
    T* values = static_cast<T*>(staging(buffer));
    for_each_index(buffer.array.size(), [&](std::size_t i) { values[i] = T(value(i)); });
    upload_staged(buffer);
    return buffer;
  }

  /// Picks each side's fastest candidate, checks its result, times it, and prints a line.
  void run(const Workload& workload);

  // For `Workload::others`.

  vkk::Kernel kernel(const std::string& bundle, const std::string& name) const;
  std::filesystem::path spirv(const std::string& name) const;
  /// Nothing if CUDA is not in use.
  Candidates cuda_candidate(const Passes& passes, const vkk::Size3& workgroup, Math math) const;

private:
  Buffer with_cuda_memory(const vkk::Array& array) const;
  void* staging(const Buffer& buffer);
  void upload_staged(const Buffer& buffer);

  Candidates candidates_of(const Workload& workload) const;
  void add_twins(Candidates& candidates, const Twins& twins, Math math) const;
  bool is_right(const Workload& workload, const Candidate& candidate);
  std::vector<Timing> measure(const Candidates& candidates, int blocks, int most_rounds);

  vkk::Device device_;
  std::optional<Cuda> cuda_;
  Options options_;
  Results results_;
  std::optional<Clocks> clocks_;
  std::uint64_t seeds_ = 0;
  /// Kept between workloads, since touching new pages costs more than copying to them.
  std::unique_ptr<std::byte[]> staging_;
  std::size_t staging_bytes_ = 0;
};

} // namespace bench
