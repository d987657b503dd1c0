// The C API's part for engines. One device of the runtime plays the engine.
#include "CChecks.h"

#include <vulkan/vulkan_core.h>

#define CALL(name)                                                                                 \
  ((PFN_##name)((PFN_vkGetInstanceProcAddr)handles->get_instance_proc_addr)(handles->instance,     \
                                                                            #name))

static void record_and_run(const vkk_vulkan_handles* handles, const vkk_device* shared,
                           const vkk_kernel* kernel, const vkk_call* call) {
  VkCommandPool pool;
  VkCommandBuffer commands;
  VkCommandPoolCreateInfo pool_info = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0,
                                       handles->queue_family};
  CALL(vkCreateCommandPool)(handles->device, &pool_info, NULL, &pool);
  VkCommandBufferAllocateInfo wanted = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, pool,
                                        VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  CALL(vkAllocateCommandBuffers)(handles->device, &wanted, &commands);
  VkCommandBufferBeginInfo start = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  CALL(vkBeginCommandBuffer)(commands, &start);

  vkk_recording* recording;
  OK(vkk_recording_create(shared, commands, &recording));
  OK(vkk_recording_launch(recording, kernel, call));
  LONGER(vkk_launch_2) launch = {{call->launch, NULL}, 1};
  vkk_sized_call sized = {&launch.base.base, sizeof launch, call->arguments, sizeof(vkk_argument),
                          call->argument_count};
  UNKNOWN(vkk_launch, vkk_recording_launch_sized(recording, kernel, &sized));
  launch.later = 0;
  OK(vkk_recording_launch_sized(recording, kernel, &sized));

  CALL(vkEndCommandBuffer)(commands);
  VkSubmitInfo work = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                       .commandBufferCount = 1,
                       .pCommandBuffers = &commands};
  CALL(vkQueueSubmit)(handles->queue, 1, &work, VK_NULL_HANDLE);
  CALL(vkQueueWaitIdle)(handles->queue);
  OK(vkk_recording_finish(recording));
  FAILS(VKK_INVALID_ARGUMENT, "is finished", vkk_recording_launch(recording, kernel, call));
  vkk_recording_release(recording);
  CALL(vkDestroyCommandPool)(handles->device, pool, NULL);
}

void test_engine(const vkk_device* device, const vkk_kernel* times, const vkk_array* y) {
  vkk_names features = {(const char*[]){"timelineSemaphore", "bufferDeviceAddress"}, 2};
  vkk_name_list* extensions;
  OK(vkk_vulkan_extensions(features, VK_API_VERSION_1_1, &extensions));
  EXPECT(lists(vkk_name_list_names(extensions), "VK_KHR_timeline_semaphore"));
  vkk_name_list_release(extensions);

  vkk_vulkan_handles handles;
  uint64_t address = 0, adopted_address = 1;
  if (vkk_device_get_info(device)->backend == VKK_OPENCL) {
    FAILS(VKK_INVALID_ARGUMENT, "not a Vulkan device", vkk_device_vulkan_handles(device, &handles));
    FAILS(VKK_UNSUPPORTED, "bufferDeviceAddress", vkk_array_address(y, &address));
    return;
  }
  void* buffer;
  OK(vkk_array_upload(y, (int[]){1, 2, 3, 4}, 16, NULL));
  OK(vkk_device_wait(device));
  OK(vkk_device_vulkan_handles(device, &handles));
  OK(vkk_array_vulkan_buffer(y, &buffer));

  vkk_device* shared;
  vkk_queue* queue;
  vkk_array* adopted;
  LONGER(vkk_device_options) options = {.later = 1};
  UNKNOWN(vkk_device_options,
          vkk_adopt_device_sized(&handles, features, &options.base, sizeof options, &shared));
  OK(vkk_adopt_device(&handles, features, NULL, &shared));
  OK(vkk_device_queue(shared, 0, &queue));
  OK(vkk_adopt_buffer(queue, buffer, 16, int32, &four, true, &adopted));
  OK(vkk_array_address(y, &address));
  OK(vkk_array_address(adopted, &adopted_address));
  EXPECT(address == adopted_address);
  vkk_argument arguments[] = {integer(NULL, 3), array(adopted)};
  record_and_run(&handles, shared, times, &(vkk_call){over_four, arguments, 2});
  EXPECT(holds(y, 9, 18, 27, 36));
  vkk_array_release(adopted);
  vkk_queue_release(queue);
  vkk_device_release(shared);
}
