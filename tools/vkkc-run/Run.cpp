#include "Run.h"

#include "Describe.h"
#include "Output.h"
#include "Platform/Utf8.h"
#include "Values.h"
#include <vkk/runtime/error.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <sstream>

namespace vkk::run {
namespace {

Device open_device(DeviceOptions options, const Bundle &bundle) {
  // An index counts in the list that the user saw, which the bundle has no part in.
  const char *variable = std::getenv("VKK_DEVICE");
  bool is_index =
      parse_integer(options.device.empty() && variable != nullptr ? variable : options.device)
          .has_value();
  bool has_vulkan = bundle.has_backend(Backend::vulkan);
  if (!options.backend && std::getenv("VKK_BACKEND") == nullptr && !is_index &&
      has_vulkan != bundle.has_backend(Backend::opencl))
    options.backend = has_vulkan ? Backend::vulkan : Backend::opencl;
  return Device::open(options);
}

} // namespace

void print_devices(const Request &request) {
  std::ostringstream text;
  for (const DeviceInfo &device : list_devices(request.device.backend, request.device.device))
    describe(device, text);
  write_stdout(text.view());
}

void print_description(const Request &request) {
  Bundle bundle = Bundle::load(runtime::path_of(request.bundle));
  std::string only = request.kernel.empty() ? "" : bundle.kernel(request.kernel).name();
  std::ostringstream text;
  const char *gap = "";
  for (const vkkc::Kernel &kernel : vkkc::parseManifest(bundle.manifest()).Kernels)
    if (only.empty() || kernel.Name == only)
      describe(kernel, text << std::exchange(gap, "\n"));
  write_stdout(text.view());
}

void run_kernel(const Request &request) {
  Bundle bundle = Bundle::load(runtime::path_of(request.bundle));
  Kernel kernel = bundle.kernel(request.kernel);
  vkkc::Manifest manifest = vkkc::parseManifest(bundle.manifest());
  Values values(kernel, *std::ranges::find(manifest.Kernels, request.kernel, &vkkc::Kernel::Name),
                request.values);
  for (const std::string &name : request.prints)
    values.check_is_array(name);
  for (const auto &[name, file] : request.saves)
    values.check_is_array(name);
  if (!kernel.is_array_kernel() && !request.launch.global)
    throw InputError("kernel " + quote(kernel.name()) + " needs a range: give --global X[,Y[,Z]]");

  Queue queue = open_device(request.device, bundle).queue();
  std::vector<Argument> arguments = values.make_arguments(queue);
  for (const std::string &warning : values.warnings)
    std::cerr << "vkkc-run: warning: " << warning << '\n';
  Event done = kernel.launch_list(queue, request.launch, arguments);
  std::exception_ptr fault;
  try {
    done.wait();
  } catch (const Fault &) {
    fault = std::current_exception();
  }

  for (const std::string &name : request.prints)
    write_stdout(name + " = " + to_text(values.download(name)) + "\n");
  if (fault)
    std::rethrow_exception(fault);
  if (request.launch.timed)
    write_stdout((std::ostringstream() << "time = " << done.seconds() * 1e3 << " ms\n").view());
  SavedFiles files;
  for (const auto &[name, file] : request.saves)
    files.add(values.download(name), runtime::path_of(file));
  files.commit();
}

} // namespace vkk::run
