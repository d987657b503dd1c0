// The C API's sharing of a Vulkan device with an engine.
#include "C/Handles.h"
#include <vkk/runtime_vulkan.h>

using namespace vkk::runtime::c;

struct vkk_recording {
  vkk::Recording value;
};

namespace {

std::vector<std::string> strings(vkk_names names) {
  std::vector<std::string> all;
  for (const char *name : list(names.items, names.count))
    all.emplace_back(present(name));
  return all;
}

void record_call(vkk_recording *recording, const vkk_kernel *kernel, const Call &call) {
  present(recording)->value.launch_list(present(kernel)->value, call.launch, call.arguments);
}

} // namespace

vkk_error *vkk_vulkan_extensions(vkk_names features, uint32_t api_version,
                                 vkk_name_list **extensions) {
  return create(extensions, [&] { return vkk::vulkan_extensions(strings(features), api_version); });
}
vkk_error *vkk_adopt_device(const vkk_vulkan_handles *handles, vkk_names features,
                            const vkk_device_options *options, vkk_device **device) {
  return vkk_adopt_device_sized(handles, features, options, sizeof *options, device);
}
vkk_error *vkk_adopt_device_sized(const vkk_vulkan_handles *handles, vkk_names features,
                                  const vkk_device_options *options, size_t size,
                                  vkk_device **device) {
  return create(device, [&] {
    return vkk::adopt_device(std::bit_cast<vkk::VulkanHandles>(*present(handles)),
                             strings(features), from_c(options, size));
  });
}
vkk_error *vkk_adopt_buffer(const vkk_queue *queue, void *buffer, uint64_t bytes,
                            vkk_element_type type, const vkk_shape *shape, bool has_address,
                            vkk_array **array) {
  return create(array, [&] {
    return vkk::adopt_buffer(present(queue)->value, static_cast<VkBuffer>(buffer), bytes,
                             from_c(type), from_c(shape), has_address);
  });
}
vkk_error *vkk_adopt_image(const vkk_queue *queue, void *vulkan_image, const void *description,
                           int32_t layout, vkk_image **image) {
  return create(image, [&] {
    return vkk::adopt_image(present(queue)->value, static_cast<VkImage>(vulkan_image),
                            *static_cast<const VkImageCreateInfo *>(present(description)),
                            static_cast<VkImageLayout>(layout));
  });
}
vkk_error *vkk_image_vulkan_image(const vkk_image *image, void **vulkan_image) {
  return guarded([&] { *present(vulkan_image) = vkk::vulkan_image(present(image)->value); });
}
vkk_error *vkk_device_vulkan_handles(const vkk_device *device, vkk_vulkan_handles *handles) {
  return guarded([&] {
    *present(handles) =
        std::bit_cast<vkk_vulkan_handles>(vkk::vulkan_handles(present(device)->value));
  });
}
vkk_error *vkk_array_vulkan_buffer(const vkk_array *array, void **buffer) {
  return guarded([&] { *present(buffer) = vkk::vulkan_buffer(present(array)->value); });
}

vkk_error *vkk_recording_create(const vkk_device *device, void *command_buffer,
                                vkk_recording **recording) {
  return create(recording, [&] {
    return vkk::Recording(present(device)->value,
                          static_cast<VkCommandBuffer>(present(command_buffer)));
  });
}
vkk_error *vkk_recording_launch(vkk_recording *recording, const vkk_kernel *kernel,
                                const vkk_call *call) {
  return guarded([&] { record_call(recording, kernel, Call(call)); });
}
vkk_error *vkk_recording_launch_sized(vkk_recording *recording, const vkk_kernel *kernel,
                                      const vkk_sized_call *call) {
  return guarded([&] { record_call(recording, kernel, Call(call)); });
}
vkk_error *vkk_recording_finish(vkk_recording *recording) {
  return guarded([&] { present(recording)->value.finish(); });
}
void vkk_recording_release(vkk_recording *recording) { delete recording; }
