#include <vkk/runtime/autotune.h>

#include "Api/Access.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"

#include <cstring>
#include <limits>

namespace vkk {

using namespace runtime;

namespace {

constexpr int timed_launches = 5;

/// Changes with the kernel's code and with what tells the candidates apart.
std::string tuning_key(const KernelState &kernel, std::span<const Candidate> candidates,
                       std::string_view problem) {
  std::string key = concat("tuning ", kernel.name());
  for (const StepState &step : kernel.steps)
    for (const VariantState &variant : step.variants)
      key += " " + variant.description->Module.Hash;
  for (const Candidate &candidate : candidates) {
    key += "\n" + join(candidate.launch.local.numbers, ",");
    for (std::size_t i = 0; i < candidate.arguments.size(); ++i) {
      std::size_t position = position_for(kernel, candidate.arguments[i], i);
      const Parameter &parameter = kernel.parameters[position];
      if (parameter.kind != ParameterKind::spec && parameter.kind != ParameterKind::shared_view)
        continue;
      std::uint64_t bits = 0;
      std::memcpy(&bits, convert_scalar(kernel, position, candidate.arguments[i]).data(),
                  scalar_type(parameter).size);
      key += concat(" ", position, "=", bits);
    }
  }
  return concat(key, "\n", problem);
}

double best_seconds(const Queue &queue, const Kernel &kernel, const Candidate &candidate) {
  Launch launch = candidate.launch;
  launch.timed = true;
  double best = std::numeric_limits<double>::infinity();
  for (int i = 0; i < timed_launches; ++i)
    best = std::min(best, kernel.launch_list(queue, launch, candidate.arguments).seconds());
  return best;
}

} // namespace

Tuning autotune(const Queue &queue, const Kernel &kernel, std::span<const Candidate> candidates,
                std::string_view problem) {
  const DiskCache &cache = Access::device(queue)->disk_cache;
  std::string key = tuning_key(*Access::state(kernel), candidates, problem);
  std::size_t best = 0;
  if (std::vector<std::byte> known = cache.load(key); known.size() == sizeof best) {
    std::memcpy(&best, known.data(), sizeof best);
    if (best < candidates.size())
      return {best, true};
  }

  std::optional<double> shortest;
  std::string reason = "there is none";
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    try {
      double seconds = best_seconds(queue, kernel, candidates[i]);
      if (!shortest || seconds < *shortest) {
        shortest = seconds;
        best = i;
      }
    } catch (const Error &error) {
      if (error.code() != ErrorCode::unsupported)
        throw;
      reason = error.what();
    }
  }
  if (!shortest)
    fail(ErrorCode::unsupported, "no candidate can be launched: ", reason);
  cache.store(key, std::as_bytes(std::span(&best, 1)));
  return {best, false};
}

} // namespace vkk
