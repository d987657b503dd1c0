// A queue and a timeline semaphore that counts its submissions.
#include "Vulkan/VulkanCommands.h"

#include <chrono>
#include <limits>

namespace vkk::runtime::vulkan {
namespace {

/// Waking a thread takes 40 µs or more, so a wait polls until that is small beside it.
constexpr std::chrono::milliseconds polling_time{5};

class VulkanStream final : public Stream {
public:
  VulkanStream(const VulkanDriver &driver, QueueSlot slot) : driver_(driver), slot_(slot) {
    VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                   VK_SEMAPHORE_TYPE_TIMELINE};
    timeline_ = {driver.device, driver.vk.vkCreateSemaphore, driver.vk.vkDestroySemaphore,
                 VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type},
                 "make a semaphore"};
  }

  std::unique_ptr<CommandList> make_commands() override {
    return std::make_unique<VulkanCommands>(driver_, slot_.family);
  }

  void submit(CommandList &commands, std::uint64_t serial,
              std::span<const Dependency> dependencies) override {
    auto &list = static_cast<VulkanCommands &>(commands);
    list.flush_host_writes();
    std::array<VkSemaphore, stream_count> awaited{};
    std::array<std::uint64_t, stream_count> values{};
    std::array<VkPipelineStageFlags, stream_count> stages{};
    std::uint32_t count = 0;
    for (const Dependency &dependency : dependencies) {
      awaited[count] = static_cast<VulkanStream *>(dependency.stream)->timeline_;
      values[count] = dependency.serial;
      stages[count++] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    }
    VkTimelineSemaphoreSubmitInfo timeline{VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                           nullptr,
                                           count,
                                           values.data(),
                                           1,
                                           &serial};
    VkCommandBuffer buffer = list.handle();
    VkSemaphore signalled = timeline_;
    VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                      .pNext = &timeline,
                      .waitSemaphoreCount = count,
                      .pWaitSemaphores = awaited.data(),
                      .pWaitDstStageMask = stages.data(),
                      .commandBufferCount = 1,
                      .pCommandBuffers = &buffer,
                      .signalSemaphoreCount = 1,
                      .pSignalSemaphores = &signalled};
    check(driver_.vk.vkQueueSubmit(slot_.queue, 1, &info, VK_NULL_HANDLE), "submit work");
    submitted_ = serial;
  }

  void wait(std::uint64_t serial) override {
    wait_at_most(serial, std::numeric_limits<std::uint64_t>::max());
  }

  bool wait_for(std::uint64_t serial, std::chrono::nanoseconds time) override {
    return wait_at_most(serial, static_cast<std::uint64_t>(time.count()));
  }

  std::uint64_t completed() override {
    std::uint64_t value = 0;
    VkResult result = driver_.vk.vkGetSemaphoreCounterValue(driver_.device, timeline_, &value);
    // Some drivers end the waits of a lost device by pushing the counter to its maximum.
    check(value > submitted_ ? VK_ERROR_DEVICE_LOST : result, "check on work");
    return value;
  }

  void drain() noexcept override { driver_.vk.vkQueueWaitIdle(slot_.queue); }

private:
  bool wait_at_most(std::uint64_t serial, std::uint64_t nanoseconds) const {
    // Polling would take a core from a device that runs on them.
    if (driver_.info.kind != DeviceKind::cpu && ends_soon(serial))
      return true;
    VkSemaphore timeline = timeline_;
    VkSemaphoreWaitInfo info{
        VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &timeline, &serial};
    VkResult result = driver_.vk.vkWaitSemaphores(driver_.device, &info, nanoseconds);
    check(result, "wait for work");
    return result != VK_TIMEOUT;
  }

  bool ends_soon(std::uint64_t serial) const {
    auto deadline = std::chrono::steady_clock::now() + polling_time;
    std::uint64_t value = 0;
    while (value < serial && std::chrono::steady_clock::now() < deadline)
      check(driver_.vk.vkGetSemaphoreCounterValue(driver_.device, timeline_, &value),
            "wait for work");
    return value >= serial;
  }

  const VulkanDriver &driver_;
  QueueSlot slot_;
  Owned<VkSemaphore> timeline_;
  std::uint64_t submitted_ = 0;
};

} // namespace

std::unique_ptr<Stream> VulkanDriver::make_stream(unsigned index) {
  return std::make_unique<VulkanStream>(
      *this, index == copy_stream ? copy_queue : queues[index % queues.size()]);
}

} // namespace vkk::runtime::vulkan
