// Launches a kernel from plain Vulkan, following docs/manifest.md, without vkkc's runtime. Then it
// moves the same particles on the CPU with the same code, and compares.
//
//   particle-engine BUNDLE
#include "../gpu.h"
#include "expression.h"
#include "particle.h"

#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>

namespace {

using nlohmann::json;

void require(bool holds, const std::string& otherwise) {
  if (!holds)
    throw std::runtime_error(otherwise);
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  require(file.is_open(), "cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

json named(const json& list, const std::string& name) {
  for (const json& item : list)
    if (item.at("name") == name)
      return item;
  throw std::runtime_error("the bundle has no '" + name + "'");
}

/// One kernel of one step, with no assertion, printf or table, over a fixed array of particles.
class ParticlePass {
public:
  ParticlePass(Gpu& gpu, const std::filesystem::path& bundle, VkBuffer buffer, std::int64_t count)
      : gpu_(gpu) {
    json manifest = json::parse(read_file(bundle / "manifest.json"));
    require(manifest.at("format_version") == 1, "the bundle has a newer format");
    json kernel = named(manifest.at("kernels"), "advance_particles");
    require(kernel.at("steps").size() == 1 && !kernel.at("cooperates").get<bool>() &&
                !kernel.contains("service_buffer") && !kernel.contains("scratch"),
            "the kernel needs more than this engine offers");
    json world = named(kernel.at("arguments"), "world");
    json particles = named(kernel.at("arguments"), "particles");
    require(world.at("type").at("size") == sizeof(World) &&
                particles.at("type").at("size") == sizeof(Particle),
            "the bundle was compiled with other structs");

    describe_launch(count);
    for (const json& precondition : kernel.at("preconditions"))
      require(value_of(precondition.at("holds")) != 0, precondition.at("message"));
    json variant = choose_variant(kernel.at("steps").at(0));
    for (int axis = 0; axis < 3; ++axis)
      facts_[{"local_size", axis}] = value_of(variant.at("workgroup_size").at(axis));
    for (int axis = 0; axis < 3; ++axis) {
      groups_[axis] = value_of(variant.at("groups").at(axis));
      require(groups_[axis] <= gpu.properties.limits.maxComputeWorkGroupCount[axis],
              "there are too many particles for one dispatch");
    }

    // Without a service buffer nothing is spilled, so every location is in the push constants.
    push_.resize(variant.at("push_bytes"));
    world_offset_ = world.at("at").at("offset");
    for (const json& hidden : variant.at("hidden")) {
      std::uint32_t word = value_of(hidden.at("value"));
      store(hidden.at("at").at("offset"), word);
    }
    bind(particles, buffer);
    create_pipeline(variant,
                    read_file(bundle / variant.at("module").at("file").get<std::string>()));
  }

  void record(VkCommandBuffer commands, const World& world) {
    store(world_offset_, world);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0,
                            nullptr);
    vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, push_.size(),
                       push_.data());
    vkCmdDispatch(commands, groups_[0], groups_[1], groups_[2]);
    VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                            .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                            .dstAccessMask = VK_ACCESS_SHADER_READ_BIT |
                                             VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, nullptr, 0, nullptr);
  }

private:
  std::int64_t value_of(const json& expression) const { return evaluate(expression, facts_); }

  template <class T> void store(std::size_t offset, const T& value) {
    require(offset < push_.size() && sizeof value <= push_.size() - offset,
            "a value lies outside the push constants");
    std::memcpy(&push_[offset], &value, sizeof value);
  }

  void describe_launch(std::int64_t count) {
    for (int axis = 0; axis < 3; ++axis) {
      facts_[{"global_size", axis}] = axis == 0 ? count : 1;
      facts_[{"global_offset", axis}] = 0;
      facts_[{"group_base", axis}] = 0;
    }
    std::int64_t stride = sizeof(Particle);
    facts_[{"extent", "particles", 0}] = count;
    facts_[{"byte_stride", "particles", 0}] = stride;
    facts_[{"byte_offset", "particles"}] = 0;
    facts_[{"bound_bytes", "particles"}] = count * stride;
    facts_[json::array({"max_invocations"})] =
        gpu_.properties.limits.maxComputeWorkGroupInvocations;
    facts_[{"fused_fma", 32}] = 0;
    facts_[json::array({"tight_math"})] = 0;
  }

  json choose_variant(const json& step) const {
    for (const json& variant : step.at("variants"))
      if (variant.at("target") == "vulkan1.2" && variant.at("features").empty() &&
          (!variant.contains("when") || value_of(variant.at("when")) != 0))
        return variant;
    throw std::runtime_error("every variant needs a feature that this engine does not enable");
  }

  void bind(const json& argument, VkBuffer buffer) {
    require(argument.at("set") == 0, "this engine has only set 0");
    VkDescriptorSetLayoutBinding binding{.binding = argument.at("binding"),
                                         .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                         .descriptorCount = 1,
                                         .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT};
    VkDescriptorSetLayout set_layout =
        gpu_.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                    {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                     .bindingCount = 1,
                     .pBindings = &binding});
    VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0,
                              static_cast<std::uint32_t>(push_.size())};
    layout_ = gpu_.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                          {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                           .setLayoutCount = 1,
                           .pSetLayouts = &set_layout,
                           .pushConstantRangeCount = 1,
                           .pPushConstantRanges = &range});

    VkDescriptorPoolSize room{binding.descriptorType, 1};
    VkDescriptorSetAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = gpu_.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                      {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = 1,
                                       .pPoolSizes = &room}),
        .descriptorSetCount = 1,
        .pSetLayouts = &set_layout};
    check(vkAllocateDescriptorSets(gpu_.device, &allocation, &set_));
    VkDescriptorBufferInfo whole{buffer, 0, VK_WHOLE_SIZE};
    VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                               .dstSet = set_,
                               .dstBinding = binding.binding,
                               .descriptorCount = 1,
                               .descriptorType = binding.descriptorType,
                               .pBufferInfo = &whole};
    vkUpdateDescriptorSets(gpu_.device, 1, &write, 0, nullptr);
  }

  void create_pipeline(const json& variant, const std::string& code) {
    std::vector<std::uint32_t> words;
    std::vector<VkSpecializationMapEntry> entries;
    for (const json& constant : variant.at("spec_constants")) {
      entries.push_back({constant.at("spec_id"), static_cast<std::uint32_t>(4 * words.size()), 4});
      words.push_back(value_of(constant.at("value")));
    }
    VkSpecializationInfo specialization{static_cast<std::uint32_t>(entries.size()), entries.data(),
                                        4 * words.size(), words.data()};
    VkShaderModule module =
        gpu_.create(vkCreateShaderModule, vkDestroyShaderModule,
                    {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                     .codeSize = code.size(),
                     .pCode = reinterpret_cast<const std::uint32_t*>(code.data())});
    std::string entry_point = variant.at("entry_point");
    VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = module,
                  .pName = entry_point.c_str(),
                  .pSpecializationInfo = &specialization},
        .layout = layout_};
    check(vkCreateComputePipelines(gpu_.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
    gpu_.own(pipeline_, vkDestroyPipeline);
  }

  Gpu& gpu_;
  Facts facts_;
  std::array<std::uint32_t, 3> groups_{};
  std::vector<std::byte> push_;
  std::size_t world_offset_ = 0;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
};

std::vector<Particle> fountain(int count) {
  std::vector<Particle> particles;
  for (int i = 0; i < count; ++i) {
    auto turn = static_cast<float>(i);
    particles.push_back({.position = {0, 1, 0},
                         .mass = 1 + static_cast<float>(i % 7),
                         .velocity = {std::cos(turn), 2 + std::sin(3 * turn), std::sin(turn)}});
  }
  return particles;
}

} // namespace

int main(int count, char** arguments) try {
  require(count == 2, "usage: particle-engine BUNDLE");
  constexpr int frames = 60;
  World world{{0, -9.81F, 0}, 1.0F / frames, {3, 0, 1}, 0.6F};
  std::vector<Particle> on_cpu = fountain(1001);

  Gpu gpu;
  MappedBuffer buffer = gpu.buffer(on_cpu.size() * sizeof(Particle));
  std::span on_gpu(static_cast<Particle*>(buffer.data), on_cpu.size());
  std::ranges::copy(on_cpu, on_gpu.begin());
  ParticlePass pass(gpu, arguments[1], buffer.handle, std::ssize(on_cpu));
  gpu.run([&](VkCommandBuffer commands) {
    for (int frame = 0; frame < frames; ++frame)
      pass.record(commands, world);
  });

  int matching = 0, bounces = 0;
  for (std::size_t i = 0; i < on_cpu.size(); ++i) {
    for (int frame = 0; frame < frames; ++frame)
      advance(on_cpu[i], world);
    matching += static_cast<int>(glm::distance(on_cpu[i].position, on_gpu[i].position) < 1e-4F &&
                                 on_cpu[i].bounces == on_gpu[i].bounces);
    bounces += on_gpu[i].bounces;
  }
  std::cout << matching << " of " << on_cpu.size() << " particles match the CPU after " << bounces
            << " bounces on " << gpu.properties.deviceName << '\n';
  return matching == std::ssize(on_cpu) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "particle-engine: " << error.what() << '\n';
  return 1;
}
