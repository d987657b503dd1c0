// vkkc-launch-overhead: what a launch costs through the runtime, beside plain Vulkan calls on the
// same device and queue. Times are the host's, from the first call to the end of the wait.
#include <vkk/runtime_vulkan.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <deque>
#include <fstream>

namespace {

constexpr int lanes = 64;
constexpr unsigned launches = 1000;

void check(VkResult result) {
  if (result != VK_SUCCESS)
    throw std::runtime_error("a Vulkan call returned " + std::to_string(result));
}

/// The least that a program can do: one descriptor set, written and bound once.
class PlainVulkan {
public:
  PlainVulkan(const vkk::Device& device, const vkk::Array& y, const std::filesystem::path& module)
      : own_(vkk::vulkan_handles(device)) {
    make_pipeline(module);
    make_set(vkk::vulkan_buffer(y));
    VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0,
                                 own_.queue_family};
    check(vkCreateCommandPool(own_.device, &pool, nullptr, &pool_));
    VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                         pool_, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(vkAllocateCommandBuffers(own_.device, &commands, &commands_));
    VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    check(vkCreateFence(own_.device, &fence, nullptr, &fence_));
  }
  PlainVulkan(const PlainVulkan&) = delete;
  PlainVulkan& operator=(const PlainVulkan&) = delete;
  ~PlainVulkan() {
    vkDestroyFence(own_.device, fence_, nullptr);
    vkDestroyCommandPool(own_.device, pool_, nullptr);
    vkDestroyDescriptorPool(own_.device, set_pool_, nullptr);
    vkDestroyPipeline(own_.device, pipeline_, nullptr);
    vkDestroyPipelineLayout(own_.device, layout_, nullptr);
    vkDestroyDescriptorSetLayout(own_.device, set_layout_, nullptr);
  }

  void record(unsigned first, unsigned count, VkCommandBufferUsageFlags usage) const {
    check(vkResetCommandPool(own_.device, pool_, 0));
    VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr, usage};
    check(vkBeginCommandBuffer(commands_, &begin));
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
    vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0,
                            nullptr);
    VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                            VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    for (unsigned digit = first; digit < first + count; ++digit) {
      if (digit != first)
        vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                             VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier, 0, nullptr, 0,
                             nullptr);
      std::array<unsigned, 2> push{digit, lanes};
      vkCmdPushConstants(commands_, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof push, &push);
      vkCmdDispatch(commands_, 1, 1, 1);
    }
    check(vkEndCommandBuffer(commands_));
  }

  void submit_and_wait() const {
    VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                      .commandBufferCount = 1,
                      .pCommandBuffers = &commands_};
    check(vkQueueSubmit(own_.queue, 1, &info, fence_));
    check(vkWaitForFences(own_.device, 1, &fence_, VK_TRUE, UINT64_MAX));
    check(vkResetFences(own_.device, 1, &fence_));
  }

private:
  void make_pipeline(const std::filesystem::path& file) {
    std::vector<std::uint32_t> words(std::filesystem::file_size(file) / 4);
    std::ifstream(file, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()), 4 * std::ssize(words));
    VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                  4 * words.size(), words.data()};
    VkShaderModule module = VK_NULL_HANDLE;
    check(vkCreateShaderModule(own_.device, &code, nullptr, &module));
    VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                         VK_SHADER_STAGE_COMPUTE_BIT};
    VkDescriptorSetLayoutCreateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                        nullptr, 0, 1, &binding};
    check(vkCreateDescriptorSetLayout(own_.device, &set, nullptr, &set_layout_));
    VkPushConstantRange push{VK_SHADER_STAGE_COMPUTE_BIT, 0, 8};
    VkPipelineLayoutCreateInfo layout{
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout_, 1, &push};
    check(vkCreatePipelineLayout(own_.device, &layout, nullptr, &layout_));
    VkComputePipelineCreateInfo pipeline{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
                  VK_SHADER_STAGE_COMPUTE_BIT, module, "main"},
        .layout = layout_};
    check(vkCreateComputePipelines(own_.device, VK_NULL_HANDLE, 1, &pipeline, nullptr, &pipeline_));
    vkDestroyShaderModule(own_.device, module, nullptr);
  }

  void make_set(VkBuffer buffer) {
    VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1};
    VkDescriptorPoolCreateInfo pool{
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size};
    check(vkCreateDescriptorPool(own_.device, &pool, nullptr, &set_pool_));
    VkDescriptorSetAllocateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                    set_pool_, 1, &set_layout_};
    check(vkAllocateDescriptorSets(own_.device, &set, &set_));
    VkDescriptorBufferInfo range{buffer, 0, 4 * lanes};
    VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                               .dstSet = set_,
                               .descriptorCount = 1,
                               .descriptorType = size.type,
                               .pBufferInfo = &range};
    vkUpdateDescriptorSets(own_.device, 1, &write, 0, nullptr);
  }

  vkk::VulkanHandles own_;
  // Straight to the driver, as the runtime calls it.
  PFN_vkGetDeviceProcAddr find_ = reinterpret_cast<PFN_vkGetDeviceProcAddr>(
      own_.get_instance_proc_addr(own_.instance, "vkGetDeviceProcAddr"));
#define LOAD(name) PFN_##name name = reinterpret_cast<PFN_##name>(find_(own_.device, #name));
  // clang-format off
  LOAD(vkAllocateCommandBuffers) LOAD(vkAllocateDescriptorSets) LOAD(vkBeginCommandBuffer)
  LOAD(vkCmdBindDescriptorSets) LOAD(vkCmdBindPipeline) LOAD(vkCmdDispatch)
  LOAD(vkCmdPipelineBarrier) LOAD(vkCmdPushConstants) LOAD(vkCreateCommandPool)
  LOAD(vkCreateComputePipelines) LOAD(vkCreateDescriptorPool) LOAD(vkCreateDescriptorSetLayout)
  LOAD(vkCreateFence) LOAD(vkCreatePipelineLayout) LOAD(vkCreateShaderModule)
  LOAD(vkDestroyCommandPool) LOAD(vkDestroyDescriptorPool) LOAD(vkDestroyDescriptorSetLayout)
  LOAD(vkDestroyFence) LOAD(vkDestroyPipeline) LOAD(vkDestroyPipelineLayout)
  LOAD(vkDestroyShaderModule) LOAD(vkEndCommandBuffer) LOAD(vkQueueSubmit) LOAD(vkResetCommandPool)
  LOAD(vkResetFences) LOAD(vkUpdateDescriptorSets) LOAD(vkWaitForFences)
#undef LOAD

  VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
  // clang-format on
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  VkDescriptorPool set_pool_ = VK_NULL_HANDLE;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  VkFence fence_ = VK_NULL_HANDLE;
};

/// One way to launch, through the runtime, the plain twin and the twin with a range check.
class Comparison {
public:
  explicit Comparison(const char* name) : name_(name) {}

  /// Each side makes `launches` launches with the digits from 0.
  void take_turns(const vkk::Array& y, std::span<const PlainVulkan* const, 2> twins,
                  const std::function<void()>& runtime,
                  const std::function<void(const PlainVulkan&)>& plain) {
    unsigned expected = 0;
    for (unsigned digit = 0; digit < launches; ++digit)
      expected = 3 * expected + digit;
    for (std::size_t side = 0; side < micros_.size(); ++side) {
      y.zero().wait();
      auto start = std::chrono::steady_clock::now();
      side == 0 ? runtime() : plain(*twins[side - 1]);
      std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
      micros_[side].push_back(taken.count() / launches);
      if (y.to_vector<unsigned>() != std::vector(lanes, expected))
        throw std::runtime_error(std::string("wrong result: ") + name_);
    }
  }

  void print() {
    auto median = [](std::vector<double>& times) {
      std::ranges::sort(times);
      return times[times.size() / 2];
    };
    double ours = median(micros_[0]), plain = median(micros_[1]), checked = median(micros_[2]);
    std::printf("%-18s %8.2f %8.2f %6.3f %16.2f %6.3f\n", name_, ours, plain, ours / plain, checked,
                ours / checked);
  }

private:
  const char* name_;
  std::array<std::vector<double>, 3> micros_;
};

} // namespace

int main() try {
  std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  vkk::Device device = vkk::Device::open({.backend = vkk::Backend::vulkan});
  vkk::Kernel step = vkk::Bundle::load(folder / "launch_overhead.vkk").kernel("step");
  vkk::Queue queue = device.queue();
  vkk::Array y = vkk::Array::zeros<unsigned>(queue, lanes);
  constexpr VkCommandBufferUsageFlags once = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
  bool is_cpu = device.info().kind == vkk::DeviceKind::cpu;
  Comparison dependent("dependent launch"), replayed("replayed launch"), awaited("launch and wait");

  // Identical command buffers differ in speed by a few percent, so each round makes new ones.
  std::deque<PlainVulkan> all_twins;
  std::deque<vkk::Graph> all_graphs;
  for (int round = 0; round < (is_cpu ? 1 : 21); ++round) {
    std::array<const PlainVulkan*, 2> twins{
        &all_twins.emplace_back(device, y, folder / "launch_overhead.spv"),
        &all_twins.emplace_back(device, y, folder / "launch_overhead_checked.spv")};
    auto launch_all = [&] {
      for (unsigned digit = 0; digit < launches; ++digit)
        step.launch({.global = lanes}, digit, y);
      queue.wait();
    };
    for (int turn = 0; turn < 3; ++turn)
      dependent.take_turns(y, twins, launch_all, [](const PlainVulkan& plain) {
        plain.record(0, launches, once);
        plain.submit_and_wait();
      });

    vkk::Graph& graph = all_graphs.emplace_back(queue);
    for (unsigned digit = 0; digit < launches; ++digit)
      graph.add(step, {.global = lanes}, digit, y);
    // Its second replay records it.
    graph.replay();
    graph.replay().wait();
    for (const PlainVulkan* plain : twins) {
      plain->record(0, launches, 0);
      plain->submit_and_wait();
    }
    for (int turn = 0; turn < 3; ++turn)
      replayed.take_turns(y, twins, [&] { graph.replay().wait(); }, &PlainVulkan::submit_and_wait);

    auto launch_and_wait = [&] {
      for (unsigned digit = 0; digit < launches; ++digit)
        step.launch({.global = lanes}, digit, y).wait();
    };
    awaited.take_turns(y, twins, launch_and_wait, [](const PlainVulkan& plain) {
      for (unsigned digit = 0; digit < launches; ++digit) {
        plain.record(digit, 1, once);
        plain.submit_and_wait();
      }
    });
  }

  std::printf("%s, %s\n", device.info().name.c_str(), device.info().driver.c_str());
  std::printf("%-18s %8s %8s %6s %16s %6s\n", "microseconds each", "runtime", "Vulkan", "ratio",
              "with range check", "ratio");
  for (Comparison* comparison : {&dependent, &replayed, &awaited})
    comparison->print();
} catch (const std::exception& error) {
  std::fprintf(stderr, "vkkc-launch-overhead: error: %s\n", error.what());
  return 1;
}
