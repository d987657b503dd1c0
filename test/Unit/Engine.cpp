// An engine that makes its own device, buffer and command buffer.
#include "Fixture.h"

#include <vkk/runtime_vulkan.h>

#include <cstring>

#define CALL(name)                                                                                 \
  reinterpret_cast<PFN_##name>(handles.get_instance_proc_addr(handles.instance, #name))

namespace {

/// Borrows only the instance from the runtime, to get its validation layer.
struct Engine : Fixture {
  static constexpr std::size_t bytes = 64;

  vkk::VulkanHandles handles = vkk::vulkan_handles(device);
  std::vector<std::string> features{"timelineSemaphore"};
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceMemory memory = VK_NULL_HANDLE;
  VkCommandPool pool = VK_NULL_HANDLE;
  int* values = nullptr;

  Engine() {
    float priority = 1;
    VkDeviceQueueCreateInfo queues{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, handles.queue_family, 1, &priority};
    VkPhysicalDeviceTimelineSemaphoreFeatures timeline{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES, nullptr, VK_TRUE};
    VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &timeline, 0, 1, &queues};
    REQUIRE(CALL(vkCreateDevice)(handles.physical_device, &info, nullptr, &handles.device) ==
            VK_SUCCESS);
    CALL(vkGetDeviceQueue)(handles.device, handles.queue_family, 0, &handles.queue);
    VkCommandPoolCreateInfo pool_info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0,
                                      handles.queue_family};
    CALL(vkCreateCommandPool)(handles.device, &pool_info, nullptr, &pool);
    make_buffer();
  }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() {
    CALL(vkDestroyCommandPool)(handles.device, pool, nullptr);
    CALL(vkDestroyBuffer)(handles.device, buffer, nullptr);
    CALL(vkFreeMemory)(handles.device, memory, nullptr);
    CALL(vkDestroyDevice)(handles.device, nullptr);
  }

  void make_buffer() {
    VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, bytes,
                            VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    CALL(vkCreateBuffer)(handles.device, &info, nullptr, &buffer);
    VkMemoryRequirements needs;
    CALL(vkGetBufferMemoryRequirements)(handles.device, buffer, &needs);
    VkPhysicalDeviceMemoryProperties kinds;
    CALL(vkGetPhysicalDeviceMemoryProperties)(handles.physical_device, &kinds);
    VkMemoryAllocateInfo wanted{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size};
    while ((kinds.memoryTypes[wanted.memoryTypeIndex].propertyFlags &
            VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) == 0)
      ++wanted.memoryTypeIndex;
    CALL(vkAllocateMemory)(handles.device, &wanted, nullptr, &memory);
    CALL(vkBindBufferMemory)(handles.device, buffer, memory, 0);
    CALL(vkMapMemory)(handles.device, memory, 0, bytes, 0, reinterpret_cast<void**>(&values));
    std::iota(values, values + bytes / sizeof(int), 0);
  }

  VkCommandBuffer begin() const {
    VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool,
                                     VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    CALL(vkAllocateCommandBuffers)(handles.device, &info, &commands);
    VkCommandBufferBeginInfo start{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CALL(vkBeginCommandBuffer)(commands, &start);
    return commands;
  }

  void run(VkCommandBuffer commands) const {
    VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                            VK_ACCESS_HOST_READ_BIT};
    CALL(vkCmdPipelineBarrier)(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                               VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, nullptr, 0, nullptr);
    CALL(vkEndCommandBuffer)(commands);
    VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                      .commandBufferCount = 1,
                      .pCommandBuffers = &commands};
    CALL(vkQueueSubmit)(handles.queue, 1, &info, VK_NULL_HANDLE);
    CALL(vkQueueWaitIdle)(handles.queue);
  }
};

} // namespace

TEST_CASE_METHOD(Engine, "launches are recorded into an engine's command buffer", "[engine]") {
  vkk::Device shared = vkk::adopt_device(handles, features);
  Array y = vkk::adopt_buffer(shared.queue(), buffer, bytes, vkk::ElementType::of<int>(), 4);
  CHECK(vkk::vulkan_buffer(y) == buffer);
  VkCommandBuffer commands = begin();
  vkk::Recording recording(shared, commands);
  recording.launch(kernel("times"), {.global = 4}, 3, y);
  recording.launch(kernel("add_weights"), {.global = 4}, std::array<int, 40>{2, 1, 2, 2}, y);
  recording.launch(kernel("halve"), {.global = 4}, y);
  CHECK(values[1] == 1);
  run(commands);
  CHECK_ERROR(kernel_fault, "invocation (3, 0, 0)", recording.finish());
  CHECK(Ints(values, values + 5) == Ints{1, 2, 4, 11, 4});

  kernel("times").launch({.global = 4}, -1, y);
  CHECK(y.to_vector<int>() == Ints{-1, -2, -4, -11});
}

TEST_CASE_METHOD(Engine, "a recorded launch sees what was queued for its arrays", "[engine]") {
  vkk::Device shared = vkk::adopt_device(handles, features);
  Array y = vkk::adopt_buffer(shared.queue(), buffer, bytes, vkk::ElementType::of<int>(), 2);
  VkCommandBuffer commands = begin();
  vkk::Recording recording(shared, commands);
  recording.launch(kernel("negate"), {.global = 2}, Array::from(shared.queue(), Ints{7, 8}), y);
  run(commands);
  recording.finish();
  CHECK(Ints(values, values + 3) == Ints{-7, -8, 2});
}

TEST_CASE_METHOD(Engine, "a buffer that is adopted twice is still one buffer", "[engine]") {
  vkk::Device shared = vkk::adopt_device(handles, features);
  auto adopt = [&] {
    return vkk::adopt_buffer(shared.queue(), buffer, bytes, vkk::ElementType::of<int>(), 4);
  };
  Array first = adopt(), second = adopt();
  CHECK_REFUSED("overlaps 'to'", kernel("negate").launch({.global = 4}, first, second));
  kernel("times").launch({.global = 4}, 2, first);
  kernel("times").launch({.global = 4}, 3, second);
  CHECK(shared.statistics().barriers == 1);
  CHECK(first.to_vector<int>() == Ints{0, 6, 12, 18});
}

TEST_CASE_METHOD(Engine, "an engine learns what a bundle needs, and gets no more", "[engine]") {
  vkk::Requirements needs = bundle.requirements(vkk::Backend::vulkan);
  CHECK(std::ranges::count(needs.required, "shaderFloat64") == 1);
  CHECK(std::ranges::count(needs.optional, "pushDescriptor") == 1);
  CHECK(vkk::vulkan_extensions(features, VK_API_VERSION_1_1) ==
        std::vector<std::string>{"VK_KHR_timeline_semaphore"});
  CHECK(kernel("third").missing_on(vkk::adopt_device(handles, features).info()) == "shaderFloat64");
  CHECK_ERROR(unsupported, "lacks timelineSemaphore", vkk::adopt_device(handles, {}));
}

TEST_CASE_METHOD(Engine, "an engine records every round of a bounded loop", "[engine-programs]") {
  vkk::Device shared = vkk::adopt_device(handles, features);
  Array x = vkk::adopt_buffer(shared.queue(), buffer, bytes, vkk::ElementType::of<int>(), 16);
  VkCommandBuffer commands = begin();
  vkk::Recording recording(shared, commands);
  CHECK_ERROR(unsupported, "only the device can end",
              recording.launch(kernel("count_down"), {}, x));
  CHECK_ERROR(unsupported, "too many to record",
              recording.launch(kernel("count_down_at_most"), {}, x, 1 << 30));
  recording.launch(kernel("count_down_at_most"), {}, x, 100);
  run(commands);
  recording.finish();
  CHECK(Ints(values + 13, values + 16) == Ints{-2, -1, 0});
}
