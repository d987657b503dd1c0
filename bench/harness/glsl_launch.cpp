#include "harness/glsl_launch.h"

#include "vkkc/Manifest/Manifest.h"

#include <fstream>
#include <iterator>

namespace bench {
namespace {

using vkkc::Expression;

vkkc::Kernel describe_kernel(std::uint32_t buffer_count, const vkkc::Blob& module) {
  vkkc::Kernel kernel;
  kernel.Name = "main";
  vkkc::Step& step = kernel.Steps.emplace_back();
  for (std::uint32_t binding = 0; binding < buffer_count; ++binding) {
    vkkc::Argument& buffer = kernel.Arguments.emplace_back();
    buffer.Name = "buffer" + std::to_string(binding);
    buffer.Is = vkkc::Argument::Kind::Pointer;
    buffer.BoundAt = vkkc::Binding{0, binding};
    step.Writes.push_back(buffer.Name);
  }

  vkkc::Argument& push = kernel.Arguments.emplace_back();
  push.Name = "push";
  push.Type.Is = vkkc::DataType::Kind::Array;
  push.Type.Size = sizeof(GlslLaunch::PushConstants);
  push.Type.Count = std::tuple_size_v<GlslLaunch::PushConstants>;
  push.Type.Fields.emplace_back();

  vkkc::Variant& variant = step.Variants.emplace_back();
  variant.Module = module;
  variant.EntryPoint = "main";
  variant.PushBytes = push.Type.Size;
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    Expression local = Expression::fact(Expression::Op::LocalSize, axis);
    Expression global = Expression::fact(Expression::Op::GlobalSize, axis);
    variant.WorkgroupSize[axis] = Expression(1);
    variant.Groups[axis] = Expression::apply(Expression::Op::CeilDiv, {global, local});
    variant.SpecConstants.push_back({local, axis});
  }
  return kernel;
}

vkk::Kernel load_as_bundle(const std::filesystem::path& spirv, std::uint32_t buffer_count,
                           std::optional<std::uint32_t> subgroup_size) {
  std::ifstream file(spirv, std::ios::binary);
  if (!file)
    throw std::runtime_error("cannot read " + spirv.string());
  std::string words(std::istreambuf_iterator<char>(file), {});
  auto code = std::as_bytes(std::span(words));
  vkkc::Blob module{spirv.filename().string(), vkkc::hashBytes(code)};
  vkkc::Kernel kernel = describe_kernel(buffer_count, module);
  kernel.SubgroupSize = subgroup_size;
  std::string manifest = vkkc::printManifest({{kernel}});
  vkk::BundleFile files[] = {{"manifest.json", std::as_bytes(std::span(manifest))},
                             {module.File, code}};
  return vkk::Bundle::from_memory(files).kernel("main");
}

} // namespace

GlslLaunch::GlslLaunch(const std::filesystem::path& spirv, const vkk::Launch& launch,
                       const std::vector<vkk::Array>& buffers, PushConstants push,
                       std::optional<std::uint32_t> subgroup_size)
    : launch_(launch), push_(push), kernel_(load_as_bundle(spirv, buffers.size(), subgroup_size)) {
  // The manifest gives every buffer the default type, 32-bit integers.
  for (const vkk::Array& buffer : buffers)
    buffers_.push_back(buffer.viewed({.type = vkk::ElementType::of<int>(),
                                      .shape = buffer.size_bytes() / 4,
                                      .byte_strides = 4}));
}

void GlslLaunch::operator()() const {
  std::vector<vkk::Argument> arguments(buffers_.begin(), buffers_.end());
  arguments.emplace_back(push_);
  kernel_.launch_list(launch_, arguments);
}

} // namespace bench
