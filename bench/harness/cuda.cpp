#include "harness/cuda.h"

#include <vkk/runtime_vulkan.h>

#include <dlfcn.h>

namespace bench {
namespace {

void check(const char* error) {
  if (error != nullptr)
    throw std::runtime_error(std::string("CUDA: ") + error);
}

VkPhysicalDeviceIDProperties identity_of(const vkk::Device& device) {
  vkk::VulkanHandles handles = vkk::vulkan_handles(device);
  auto get_properties = reinterpret_cast<PFN_vkGetPhysicalDeviceProperties2>(
      handles.get_instance_proc_addr(handles.instance, "vkGetPhysicalDeviceProperties2"));
  VkPhysicalDeviceIDProperties identity{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
  VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &identity};
  get_properties(handles.physical_device, &properties);
  return identity;
}

} // namespace

Cuda::Cuda(const std::filesystem::path& plugin, const vkk::Device& device)
    : library_(dlopen(std::filesystem::absolute(plugin).c_str(), RTLD_NOW)) {
  if (library_ == nullptr)
    check(dlerror());
  plugin_ = static_cast<const CudaPlugin*>(symbol("cuda_plugin"));
  check(plugin_->open(identity_of(device).deviceUUID));
}

void* Cuda::symbol(const std::string& name) const {
  void* found = dlsym(library_, name.c_str());
  if (found == nullptr)
    check(dlerror());
  return found;
}

std::shared_ptr<void> Cuda::allocate(std::size_t bytes) const {
  void* memory = nullptr;
  check(plugin_->allocate(&memory, bytes));
  return {memory, plugin_->release};
}

void Cuda::copy(void* to, const void* from, std::size_t bytes) const {
  check(plugin_->copy(to, from, bytes));
}

void Cuda::fill(void* memory, int byte, std::size_t bytes) const {
  check(plugin_->fill(memory, byte, bytes));
}

std::function<void(const CudaLaunch&)> Cuda::entry(const std::string& name) const {
  auto* function = reinterpret_cast<CudaEntry*>(symbol(name));
  return [function](const CudaLaunch& launch) { check(function(launch)); };
}

std::shared_ptr<void> Cuda::mark() const {
  void* event = nullptr;
  check(plugin_->mark(&event));
  return {event, plugin_->release_mark};
}

double Cuda::seconds_between(const std::shared_ptr<void>& earlier,
                             const std::shared_ptr<void>& later) const {
  float milliseconds = 0;
  check(plugin_->milliseconds_between(&milliseconds, earlier.get(), later.get()));
  return milliseconds * 1e-3;
}

} // namespace bench
