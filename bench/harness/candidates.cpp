// Turns one list of passes into launches for each side.
#include "harness/bench.h"
#include "harness/glsl_launch.h"

#include <algorithm>
#include <bit>

namespace bench {
namespace {

using Enqueue = std::function<void()>;

std::string label_of(const vkk::Size3& workgroup) {
  std::string name = workgroup ? "" : default_launch;
  for (unsigned axis = 0; axis < workgroup.dimensions; ++axis)
    name += (axis == 0 ? "" : "x") + std::to_string(workgroup.numbers[axis]);
  return name;
}

unsigned along(const vkk::Size3& size, unsigned axis) {
  return axis < size.dimensions ? size.numbers[axis] : 1;
}

Enqueue in_order(const Passes& passes, auto prepare) {
  std::vector<Enqueue> steps(passes.size());
  std::ranges::transform(passes, steps.begin(), prepare);
  return [steps] {
    for (const Enqueue& step : steps)
      step();
  };
}

/// The bits of a number that the other sides get.
std::optional<std::uint32_t> word_of(const Argument& argument) {
  if (const auto* real = std::get_if<float>(&argument))
    return std::bit_cast<std::uint32_t>(*real);
  if (const auto* integer = std::get_if<int>(&argument))
    return *integer;
  if (const auto* extent = std::get_if<Extent>(&argument))
    return extent->value;
  return {};
}

Enqueue vkkc_launch(const vkk::Kernel& kernel, const Pass& pass, const vkk::Size3& workgroup) {
  vkk::Launch launch{.global = kernel.is_array_kernel() ? vkk::Size3() : pass.range,
                     .local = workgroup};
  return [=] {
    std::vector<vkk::Argument> arguments;
    for (const Argument& argument : pass.arguments) {
      if (const auto* buffer = std::get_if<Buffer>(&argument))
        arguments.emplace_back(buffer->array);
      else if (const auto* real = std::get_if<float>(&argument))
        arguments.emplace_back(*real);
      else if (const auto* integer = std::get_if<int>(&argument))
        arguments.emplace_back(*integer);
      else if (const auto* spec = std::get_if<Spec>(&argument))
        arguments.emplace_back(spec->value);
    }
    kernel.launch_list(launch, arguments);
  };
}

Enqueue glsl_launch(const std::filesystem::path& spirv, const Pass& pass,
                    const vkk::Size3& workgroup) {
  std::vector<vkk::Array> buffers;
  GlslLaunch::PushConstants push{};
  std::size_t words = 0;
  for (const Argument& argument : pass.arguments) {
    if (const auto* buffer = std::get_if<Buffer>(&argument))
      buffers.push_back(buffer->array);
    else if (auto word = word_of(argument))
      push.at(words++) = *word;
  }
  return GlslLaunch(spirv, {.global = pass.range, .local = workgroup}, buffers, push);
}

Enqueue cuda_launch(const Cuda& cuda, const Pass& pass, const vkk::Size3& workgroup) {
  return [=, entry = cuda.entry(pass.kernel)] {
    union Value {
      void* pointer;
      std::uint32_t word;
    };
    std::vector<Value> values;
    for (const Argument& argument : pass.arguments) {
      if (const auto* buffer = std::get_if<Buffer>(&argument))
        values.push_back({.pointer = buffer->in_cuda.get()});
      else if (auto word = word_of(argument))
        values.push_back({.word = *word});
    }
    std::vector<void*> addresses(values.size());
    std::ranges::transform(values, addresses.begin(), [](Value& value) { return &value; });
    CudaLaunch launch{.arguments = addresses.data()};
    for (unsigned axis = 0; axis < 3; ++axis) {
      launch.threads[axis] = along(workgroup, axis);
      launch.blocks[axis] = (along(pass.range, axis) - 1) / launch.threads[axis] + 1;
    }
    entry(launch);
  };
}

} // namespace

vkk::Kernel Bench::kernel(const std::string& bundle, const std::string& name) const {
  return vkk::Bundle::load(options_.kernels / (bundle + ".vkk")).kernel(name);
}

std::filesystem::path Bench::spirv(const std::string& name) const {
  return options_.kernels / (name + ".spv");
}

Candidates Bench::cuda_candidate(const Passes& passes, const vkk::Size3& workgroup,
                                 Math math) const {
  if (!cuda_)
    return {};
  return {{Side::cuda, label_of(workgroup), in_order(passes, [&](Pass pass) {
             pass.kernel.insert(0, math == Math::fast ? "fast_" : "accurate_");
             return cuda_launch(*cuda_, pass, workgroup);
           })}};
}

void Bench::add_twins(Candidates& candidates, const Twins& twins, Math math) const {
  for (const vkk::Size3& workgroup : twins.workgroups) {
    if (along(workgroup, 0) * along(workgroup, 1) > device().limits.max_invocations)
      continue;
    Passes passes = twins.passes(workgroup);
    if (twins.tunes_vkkc || !workgroup)
      candidates.push_back(
          {Side::vkkc, label_of(workgroup), in_order(passes, [&](const Pass& pass) {
             vkk::Kernel ours = kernel(with_mode(twins.bundle, math), pass.kernel);
             return vkkc_launch(ours, pass, workgroup);
           })});
    if (!workgroup)
      continue;
    candidates.push_back({Side::glsl, label_of(workgroup), in_order(passes, [&](const Pass& pass) {
                            return glsl_launch(spirv(pass.kernel), pass, workgroup);
                          })});
    std::ranges::copy(cuda_candidate(passes, workgroup, math), std::back_inserter(candidates));
  }
}

Candidates Bench::candidates_of(const Workload& workload) const {
  Candidates candidates = workload.others;
  if (workload.twins)
    add_twins(candidates, *workload.twins, workload.math);
  if (const auto& call = workload.library; call && cuda_)
    candidates.push_back(
        {Side::library, call->name, cuda_launch(*cuda_, {call->entry, {}, call->arguments}, {})});
  return candidates;
}

} // namespace bench
