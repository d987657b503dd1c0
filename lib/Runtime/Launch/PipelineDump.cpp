#include "Launch/PipelineDump.h"

#include "Platform/Message.h"
#include "Platform/System.h"
#include "Platform/Utf8.h"

namespace vkk::runtime {
namespace {

/// Returns the file's name.
std::string store(const std::filesystem::path &folder, std::span<const std::byte> contents,
                  std::string_view suffix) {
  std::string hash = vkkc::hashBytes(contents);
  std::string name = hash.substr(hash.find(':') + 1).append(suffix);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error)
    error = os::replace_file(folder / name, {contents});
  if (error)
    refuse("cannot write to VKK_DUMP_PIPELINES, ", text_of(folder), ": ", error.message());
  return name;
}

} // namespace

void dump_pipeline(const std::filesystem::path &folder, const PipelineSource &source) {
  const vkkc::Variant &variant = source.variant;
  std::string text;
  auto line = [&](const auto &...words) { text += concat(words..., "\n"); };
  line("kernel ", source.name);
  line("target ", vkkc::targetName(variant.For));
  line("module ", store(folder, source.module, ".spv"));
  line("entry_point ", variant.EntryPoint);
  line("features ", join(variant.Features, " "));
  line("optional_features ", join(variant.OptionalFeatures, " "));
  line("push_bytes ", std::max(source.push_bytes, variant.PushBytes));
  line("subgroup_size ", source.subgroup_size);
  line("full_subgroups ", source.full_subgroups);
  line("varying_subgroups ", source.varying_subgroups);
  line("starts_at_zero ", source.starts_at_zero);
  for (std::size_t i = 0; i < source.spec_ids.size(); ++i)
    line("constant ", source.spec_ids[i], " ", source.spec_values[i]);
  for (vkkc::Binding at : source.bindings)
    line("buffer ", at.Set, " ", at.Index);
  for (auto [at, kind] : source.resources)
    line("resource ", at.Set, " ", at.Index, " ", static_cast<int>(kind));
  store(folder, std::as_bytes(std::span(text)), ".txt");
}

} // namespace vkk::runtime
