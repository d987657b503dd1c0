#include "PreparedKernel.h"

#include "DeviceState.h"
#include "Geometry.h"
#include "Message.h"
#include "Support.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace vkk::runtime {
namespace {

constexpr std::uint64_t min_page_bytes = 16 << 10;

void show_pipeline(const std::string &kernel, const PipelineSource &source, const Pipeline &made) {
  std::vector<std::string> statistics = made.statistics();
  std::string line =
      concat("vkk: kernel '", kernel, "', ", source.variant.Module.File, ", constants [",
             join(source.spec_values, ", "),
             "]: ", statistics.empty() ? "no statistics without pipelineExecutableInfo" : "",
             join(statistics, ", "), "\n");
  std::fputs(line.c_str(), stderr);
}

} // namespace

PreparedKernel::PreparedKernel(DeviceState &device,
                               const std::shared_ptr<const KernelState> &kernel)
    : device_(device), owner_(kernel), kernel_(*kernel),
      bindings_(bindings_of(kernel_, device.info().backend)) {
  bool device_reads_page = false;
  for (const StepState &step : kernel_.steps) {
    std::vector<PreparedVariant> &variants = steps_.emplace_back();
    for (const VariantState &variant : step.variants) {
      if (!can_run(device.info(), kernel_, variant))
        continue;
      auto [constants, is_new] = constants_.try_emplace(variant.constants.data(), constants_bytes_,
                                                        variant.constants.size());
      if (is_new)
        constants_bytes_ += align_up<std::uint64_t>(variant.constants.size(), 256);
      variants.push_back({&variant, static_cast<std::int64_t>(constants->second.first), {}});
      device_reads_page |= !variant.constants.empty() || variant.description->SpillBytes != 0;
    }
    if (variants.empty())
      fail(ErrorCode::unsupported, "kernel '", kernel_.name(), "' is unsupported on ",
           device.info().name, ": it needs ", missing_for(device.info(), kernel_, step));
  }
  if (device_reads_page && kernel_.description->Prints.empty())
    page_heap_ = Heap::service;
}

const Pipeline &PreparedKernel::pipeline(PreparedVariant &variant,
                                         const std::vector<std::uint32_t> &key) {
  if (auto found = variant.pipelines.find(key); found != variant.pipelines.end())
    return *found->second;

  const VariantState &state = *variant.state;
  PipelineSource source{*state.description, state.module, bindings_, state.spec_ids,
                        std::span(key).first(state.spec_ids.size())};
  source.subgroup_size = key[state.spec_ids.size()];
  source.full_subgroups = key.back() != 0;
  source.for_disk = device_.disk_cache.is_enabled();
  std::string disk_key =
      concat(state.description->Module.Hash, " ", join(state.spec_ids, ","), " ", join(key, ","),
             " ", state.description->BuildOptions, "\n", state.description->EntryPoint);
  std::vector<std::byte> cached = device_.disk_cache.load(disk_key);
  source.cached = cached;

  std::unique_ptr<Pipeline> made;
  try {
    made = device_.driver->make_pipeline(source);
  } catch (const Error &error) {
    fail(error.code(), "kernel '", kernel_.name(), "': ", error.what());
  }
  if (device_.shows_pipelines)
    show_pipeline(kernel_.name(), source, *made);
  ++device_.statistics.pipelines;
  if (!cached.empty())
    ++device_.statistics.pipelines_from_disk;
  else if (source.for_disk)
    device_.disk_cache.store(disk_key, made->serialize());
  return *variant.pipelines.emplace(key, std::move(made)).first->second;
}

ServicePage PreparedKernel::take_page(std::uint64_t free_bytes) {
  while (!idle_pages_.empty()) {
    std::shared_ptr<Buffer> buffer = std::move(idle_pages_.back());
    idle_pages_.pop_back();
    if (buffer->bytes >= constants_bytes_ + free_bytes)
      return {std::move(buffer), constants_bytes_};
  }
  ServicePage page{
      device_.pool.acquire(page_heap_, constants_bytes_ + std::max(free_bytes, min_page_bytes)),
      constants_bytes_};
  for (const auto &[bytes, place] : constants_)
    if (place.second != 0)
      std::memcpy(page.buffer->mapped + place.first, bytes, place.second);
  return page;
}

} // namespace vkk::runtime
