// Has the Vulkan device compile the pipelines that VKK_DUMP_PIPELINES saved from another.
// For each file that it is given, it prints "compiled", or "lacks" and the features.
#include "Driver.h"
#include "Module/ModuleWords.h"
#include "Platform/Files.h"
#include "Platform/Message.h"
#include "Platform/Settings.h"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>

namespace {

using namespace vkk::runtime;

struct Saved {
  vkkc::Variant variant;
  std::vector<std::byte> module;
  std::vector<std::uint32_t> spec_ids, spec_values;
  std::vector<vkkc::Binding> bindings;
  std::vector<ResourceBinding> resources;
  std::map<std::string, std::uint32_t> numbers;
};

Saved read_saved(const std::filesystem::path& path) {
  Saved saved;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream stream(line);
    std::string key;
    stream >> key;
    std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    auto number = [&](std::size_t i) { return std::uint32_t(std::stoul(words.at(i))); };
    if (key == "target") {
      saved.variant.For = vkkc::parseTarget(words.at(0)).value();
    } else if (key == "module") {
      std::error_code error;
      saved.module = read_file(path.parent_path() / words.at(0), UINT32_MAX, error);
    } else if (key == "entry_point") {
      saved.variant.EntryPoint = words.at(0);
    } else if (key == "features") {
      saved.variant.Features = words;
    } else if (key == "optional_features") {
      saved.variant.OptionalFeatures = words;
    } else if (key == "constant") {
      saved.spec_ids.push_back(number(0));
      saved.spec_values.push_back(number(1));
    } else if (key == "buffer") {
      saved.bindings.push_back({number(0), number(1)});
    } else if (key == "resource") {
      saved.resources.push_back({{number(0), number(1)}, vkkc::Argument::Kind(number(2))});
    } else if (key != "kernel") {
      saved.numbers[key] = number(0);
    }
  }
  if (saved.module.empty())
    refuse(path.string(), " names no module that can be read");
  return saved;
}

std::uint32_t workgroup_width(const Saved& saved) {
  if (auto id = std::ranges::find(saved.spec_ids, 0U); id != saved.spec_ids.end())
    return saved.spec_values[id - saved.spec_ids.begin()];
  for (const Instruction& each : instructions_of(saved.module))
    if (each.op == spv::Op::OpExecutionMode &&
        each.operand<spv::ExecutionMode>(1) == spv::ExecutionMode::LocalSize)
      return each.operand(2);
  refuse("the module has no workgroup size");
}

std::string replay(Driver& driver, const Saved& saved) {
  std::vector<std::string> lacking = saved.variant.Features;
  std::erase_if(lacking, [&](const std::string& feature) { return driver.info.has(feature); });
  if (!lacking.empty())
    return "lacks " + join(lacking, " ");
  // The saved module has the shapes of the other device.
  if (std::ranges::count(saved.variant.Features, "cooperativeMatrix") != 0)
    return "lacks matrix-shapes";

  PipelineSource source{saved.variant, saved.module, saved.bindings, saved.spec_ids,
                        saved.spec_values};
  source.resources = saved.resources;
  source.push_bytes = saved.numbers.at("push_bytes");
  source.starts_at_zero = saved.numbers.at("starts_at_zero") != 0;
  // This device's subgroups take the place of the other's.
  const vkk::DeviceLimits& limits = driver.info.limits;
  if (saved.numbers.at("subgroup_size") != 0)
    source.subgroup_size = limits.subgroup_size;
  source.varying_subgroups = saved.numbers.at("varying_subgroups") != 0;
  source.full_subgroups = saved.numbers.at("full_subgroups") != 0 &&
                          workgroup_width(saved) % limits.max_subgroup_size == 0;
  driver.make_pipeline(source);
  return "compiled";
}

} // namespace

int main(int count, char** arguments) try {
  std::unique_ptr<Driver> driver = vulkan_adapters(Settings::from_environment()).at(0).open();
  std::cout << driver->info.name << '\n' << std::flush;
  for (const char* path : std::span(arguments + 1, arguments + count))
    std::cout << replay(*driver, read_saved(path)) << '\n' << std::flush;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
