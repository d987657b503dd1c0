// Prints what a bundle requires, and what its kernel `count` lacks on a device that was opened with
// vulkanMemoryModel alone.
#include <vkk/runtime.h>

#include <cstdio>

static void show(const char* label, const std::vector<std::string>& names) {
  std::printf("%s:", label);
  for (const std::string& name : names)
    std::printf(" %s", name.c_str());
  std::printf("\n");
}

int main(int /*count*/, char** arguments) {
  vkk::Bundle bundle = vkk::Bundle::load(arguments[1]);
  vkk::Requirements needs = bundle.requirements(vkk::Backend::vulkan);
  show("required", needs.required);
  show("optional", needs.optional);

  vkk::DeviceInfo device;
  device.targets = {"vulkan1.2"};
  device.features = {"vulkanMemoryModel"};
  device.limits.max_bindings = device.limits.max_sets = 4;
  show("count lacks", {bundle.kernel("count").missing_on(device)});
}
