#include "harness/bench.h"

#include <algorithm>
#include <cstdio>

namespace bench {
namespace {

/// The fastest of each side, and vkkc's default launch. The candidates are in order of their sides.
Candidates finalists(const Candidates& candidates, const std::vector<Timing>& trials) {
  Candidates chosen;
  double least = 0;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (chosen.empty() || chosen.back().side != candidates[i].side)
      chosen.push_back(candidates[i]);
    else if (trials[i].seconds < least)
      chosen.back() = candidates[i];
    else
      continue;
    least = trials[i].seconds;
  }
  auto untuned = std::ranges::find(candidates, default_launch, &Candidate::name);
  if (untuned != candidates.end() && chosen.front().name != default_launch)
    chosen.push_back({Side::untuned, untuned->name, untuned->enqueue});
  return chosen;
}

} // namespace

Bench::Bench(vkk::Device device, std::optional<Cuda> cuda, Options options)
    : device_(std::move(device)), cuda_(cuda), options_(std::move(options)),
      results_{device_.info().name, device_.info().driver, cuda ? cuda->compiler() : "",
               options_.small} {
  if (!options_.small)
    clocks_.emplace(device_.queue(), spirv("clock_probe"));
}

bool Bench::wants(const std::string& workload) const {
  return options_.workloads.empty() || std::ranges::count(options_.workloads, workload) != 0;
}

Buffer Bench::with_cuda_memory(const vkk::Array& array) const {
  return {array, cuda_ ? cuda_->allocate(array.size_bytes()) : nullptr};
}

void* Bench::staging(const Buffer& buffer) {
  if (staging_bytes_ < buffer.array.size_bytes()) {
    staging_bytes_ = buffer.array.size_bytes();
    staging_ = std::make_unique_for_overwrite<std::byte[]>(staging_bytes_);
  }
  return staging_.get();
}

void Bench::upload_staged(const Buffer& buffer) {
  buffer.array.upload_bytes({staging_.get(), buffer.array.size_bytes()});
  if (cuda_)
    cuda_->copy(buffer.in_cuda.get(), staging_.get(), buffer.array.size_bytes());
}

bool Bench::is_right(const Workload& workload, const Candidate& candidate) {
  constexpr std::byte poison{0xFF};
  bool in_cuda = runs_in_cuda(candidate.side);
  for (const auto& [buffer, verify, initial] : workload.outputs) {
    if (in_cuda && initial)
      cuda_->copy(buffer.in_cuda.get(), initial->in_cuda.get(), buffer.array.size_bytes());
    else if (in_cuda)
      cuda_->fill(buffer.in_cuda.get(), static_cast<int>(poison), buffer.array.size_bytes());
    else if (initial)
      buffer.array.copy_from(initial->array);
    else
      buffer.array.fill_bytes(std::vector(buffer.array.type().size, poison));
  }
  candidate.enqueue();
  for (const auto& [buffer, verify, initial] : workload.outputs) {
    auto* bytes = static_cast<std::byte*>(staging(buffer));
    if (in_cuda)
      cuda_->copy(bytes, buffer.in_cuda.get(), buffer.array.size_bytes());
    else
      buffer.array.download_bytes({bytes, buffer.array.size_bytes()});
    try {
      verify(bytes);
    } catch (const std::range_error& error) {
      std::printf("%-18s %s (%s): %s\n", workload.name.c_str(), name_of(candidate.side),
                  candidate.name.c_str(), error.what());
      return false;
    }
  }
  return true;
}

void Bench::run(const Workload& workload) {
  if (!wants(workload.name))
    return;
  Candidates candidates = candidates_of(workload);
  std::ranges::stable_sort(candidates, {}, &Candidate::side);
  auto repeats = std::ranges::unique(candidates, [&](const auto& one, const auto& other) {
    return options_.no_tuning && one.side == other.side;
  });
  candidates.erase(repeats.begin(), repeats.end());

  Row row{workload.name, workload.size, workload.unit, workload.work, workload.math};
  row.tried = measure(candidates, 1, 5);
  Candidates fastest = finalists(candidates, row.tried);
  if (!std::ranges::all_of(fastest, [&](const auto& one) { return is_right(workload, one); })) {
    results_.wrong.push_back(workload.name);
    return;
  }
  row.best = measure(fastest, size(3, 1), 11);
  print_row(row, options_.show_trials);
  results_.rows.push_back(std::move(row));
}

} // namespace bench
