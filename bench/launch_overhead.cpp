// vkkc-launch-overhead: what a launch costs through the runtime, beside plain Vulkan calls on the
// same device and queue. Times are the host's, from the first call to the end of the wait.
#include <vkk/runtime_vulkan.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>

namespace {

constexpr int lanes = 64;
constexpr unsigned launches = 1000;
constexpr int rounds = 41;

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
  // clang-format on
#undef LOAD

                                          VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  VkDescriptorPool set_pool_ = VK_NULL_HANDLE;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  VkFence fence_ = VK_NULL_HANDLE;
};

/// Each side makes `launches` launches with the digits from 0. They take turns.
void compare(const char* name, const vkk::Array& y, int turns, const std::function<void()>& runtime,
             const std::function<void()>& plain) {
  unsigned expected = 0;
  for (unsigned digit = 0; digit < launches; ++digit)
    expected = 3 * expected + digit;
  std::array<std::vector<double>, 2> micros;
  for (int turn = 0; turn < 2 * turns; ++turn) {
    y.zero().wait();
    auto start = std::chrono::steady_clock::now();
    (turn % 2 == 0 ? runtime : plain)();
    std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
    micros[turn % 2].push_back(taken.count() / launches);
    if (y.to_vector<unsigned>() != std::vector(lanes, expected))
      throw std::runtime_error(std::string("wrong result: ") + name);
  }
  for (std::vector<double>& times : micros)
    std::ranges::sort(times);
  double ours = micros[0][turns / 2], theirs = micros[1][turns / 2];
  std::printf("%-18s %10.2f %10.2f %8.2f\n", name, ours, theirs, ours / theirs);
}

} // namespace

int main() try {
  std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  vkk::Device device = vkk::Device::open({.backend = vkk::Backend::vulkan});
  vkk::Kernel step = vkk::Bundle::load(folder / "launch_overhead.vkk").kernel("step");
  vkk::Queue queue = device.queue();
  vkk::Array y = vkk::Array::zeros<unsigned>(queue, lanes);
  PlainVulkan plain(device, y, folder / "launch_overhead.spv");
  constexpr VkCommandBufferUsageFlags once = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
  int turns = device.info().kind == vkk::DeviceKind::cpu ? 3 : rounds;

  std::printf("%s, %s\n", device.info().name.c_str(), device.info().driver.c_str());
  std::printf("%-18s %10s %10s %8s\n", "microseconds each", "runtime", "Vulkan", "ratio");
  compare(
      "dependent launch", y, turns,
      [&] {
        for (unsigned digit = 0; digit < launches; ++digit)
          step.launch({.global = lanes}, digit, y);
        queue.wait();
      },
      [&] {
        plain.record(0, launches, once);
        plain.submit_and_wait();
      });

  vkk::Graph graph(queue);
  for (unsigned digit = 0; digit < launches; ++digit)
    graph.add(step, {.global = lanes}, digit, y);
  plain.record(0, launches, 0);
  compare(
      "replayed launch", y, turns, [&] { graph.replay().wait(); },
      [&] { plain.submit_and_wait(); });

  compare(
      "launch and wait", y, turns,
      [&] {
        for (unsigned digit = 0; digit < launches; ++digit)
          step.launch({.global = lanes}, digit, y).wait();
      },
      [&] {
        for (unsigned digit = 0; digit < launches; ++digit) {
          plain.record(digit, 1, once);
          plain.submit_and_wait();
        }
      });
} catch (const std::exception& error) {
  std::fprintf(stderr, "vkkc-launch-overhead: error: %s\n", error.what());
  return 1;
}
