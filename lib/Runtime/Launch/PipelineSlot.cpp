#include "Launch/PipelineSlot.h"

#include "Launch/PipelineDump.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"

#include <cstdio>

namespace vkk::runtime {
namespace {

void show_pipeline(const std::string &kernel, const PipelineSource &source, const Pipeline &made) {
  std::vector<std::string> statistics = made.statistics();
  std::string line =
      concat("vkk: kernel '", kernel, "', ", source.variant.Module.File, ", constants [",
             join(source.spec_values, ", "),
             "]: ", statistics.empty() ? "no statistics without pipelineExecutableInfo" : "",
             join(statistics, ", "), "\n");
  std::fputs(line.c_str(), stderr);
}

std::string disk_key(const PipelineSource &source) {
  return concat(source.variant.Module.Hash, " ", join(source.spec_ids, ","), " ",
                join(source.spec_values, ","), " ", source.subgroup_size, " ",
                source.full_subgroups, source.varying_subgroups ? " varying " : " ",
                source.starts_at_zero ? "from zero " : "", source.variant.BuildOptions, "\n",
                source.variant.EntryPoint);
}

} // namespace

const Pipeline &PipelineSlot::compile(DeviceState &device, const std::string &kernel,
                                      const PipelineSource &source) {
  device.unlocked([&] {
    std::scoped_lock lock(mutex_);
    if (made_)
      return;
    std::string key = disk_key(source);
    std::vector<std::byte> cached = device.disk_cache.load(key);
    PipelineSource whole = source;
    whole.for_disk = device.disk_cache.is_enabled();
    whole.cached = cached;
    whole.name = kernel;
    if (!device.dump_folder.empty())
      dump_pipeline(device.dump_folder, whole);
    try {
      check_can_compile();
      made_ = device.driver->make_pipeline(whole);
    } catch (const Error &error) {
      fail(error.code(), "kernel '", kernel, "': ", error.what());
    }
    is_from_disk_ = !cached.empty();
    if (device.shows_pipelines)
      show_pipeline(kernel, source, *made_);
    if (whole.for_disk && !is_from_disk_)
      device.disk_cache.store(key, made_->serialize());
    renew_exit_handler();
  });
  if (published_ == nullptr) {
    published_ = made_.get();
    ++device.statistics.pipelines;
    device.statistics.pipelines_from_disk += is_from_disk_ ? 1 : 0;
  }
  return *published_;
}

} // namespace vkk::runtime
