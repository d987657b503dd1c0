// Finds devices, and picks one.
#include "Api/Access.h"
#include "Platform/Message.h"
#include "Platform/Settings.h"
#include "Queue/DeviceState.h"

#include <cctype>

namespace vkk {

using namespace runtime;

namespace {

bool matches(const DeviceInfo &device, std::string_view wanted) {
  if (wanted == "gpu")
    return device.kind == DeviceKind::discrete_gpu || device.kind == DeviceKind::integrated_gpu;
  if (wanted == "cpu")
    return device.kind == DeviceKind::cpu;
  if (wanted.find_first_not_of("0123456789") == std::string_view::npos)
    return wanted.empty() || wanted == std::to_string(device.index);
  auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return !std::ranges::search(device.name, wanted, {}, lower, lower).empty();
}

/// With `first_backend_only`, OpenCL is not loaded if a Vulkan device matches.
std::vector<Adapter> find_adapters(const Settings &settings, std::optional<Backend> only,
                                   std::string_view wanted, bool first_backend_only) {
  std::vector<Adapter> found;
  std::vector<std::string> others;
  std::vector<std::string> problems;
  std::size_t index = 0;
  for (Backend backend : {Backend::vulkan, Backend::opencl}) {
    if (only.value_or(backend) != backend || (first_backend_only && !found.empty()))
      continue;
    note_driver_start(backend);
    std::vector<Adapter> adapters;
    try {
      adapters = backend == Backend::vulkan ? vulkan_adapters(settings) : opencl_adapters(settings);
    } catch (const Error &error) {
      if (error.code() != ErrorCode::no_device)
        throw;
      problems.emplace_back(error.what());
    }
    for (Adapter &adapter : adapters) {
      if (!adapter.why_unusable.empty()) {
        problems.push_back(adapter.why_unusable);
        continue;
      }
      adapter.info.index = index++;
      if (matches(adapter.info, wanted))
        found.push_back(std::move(adapter));
      else
        others.push_back(concat("device ", adapter.info.index, " is ", adapter.info.name));
    }
  }
  others.insert(others.end(), problems.begin(), problems.end());
  if (found.empty())
    fail(ErrorCode::no_device,
         wanted.empty() ? "no device" : concat("no device matches '", wanted, "'"), ": ",
         join(others, "; "));
  return found;
}

} // namespace

std::vector<DeviceInfo> list_devices(std::optional<Backend> backend, std::string_view device) {
  Settings settings = Settings::from_environment();
  std::vector<DeviceInfo> devices;
  for (Adapter &adapter :
       find_adapters(settings, backend ? backend : settings.backend, device, false))
    devices.push_back(std::move(adapter.info));
  return devices;
}

Device Device::open(const DeviceOptions &options) {
  Settings settings = Settings::from_environment();
  settings.exports_memory = options.exports_memory;
  std::vector<Adapter> adapters =
      find_adapters(settings, options.backend ? options.backend : settings.backend,
                    options.device.empty() ? settings.device : options.device, true);
  const Adapter &best =
      *std::ranges::min_element(adapters, {}, [](const Adapter &each) { return each.info.kind; });
  std::unique_ptr<Driver> driver = best.open();
  driver->info.index = best.info.index;
  return Access::make_device(DeviceState::open(std::move(driver), settings, options));
}

} // namespace vkk
