// The device's side of a comparison. It outlives many kernels, since opening a GPU takes longer
// than compiling and running one, and processes that open one at the same time wait in line.
//
// Each line of input is `"BUNDLE" KERNEL "FOLDER" ALIASED`. It reads the file NAME in the folder
// for each parameter, writes NAME.device, lists in faults.device the invocation whose assertion
// failed, and answers "done". Any other error ends the process.
#include "buffer_files.h"

#include <iostream>
#include <vkk/runtime.h>

namespace {

void launch(const vkk::Queue& queue, const vkk::Kernel& kernel, const std::filesystem::path& folder,
            bool aliased) {
  std::size_t rows = read_buffer<std::uint32_t>(folder / "results").size();
  std::vector<vkk::Array> arrays;
  for (const vkk::Parameter& parameter : kernel.parameters()) {
    if (aliased && parameter.name == "other_words") {
      arrays.push_back(vkk::Array(arrays.back()));
      continue;
    }
    auto bytes = read_buffer<std::byte>(folder / parameter.name);
    std::size_t count = bytes.size() / parameter.type.size;
    vkk::Shape shape = parameter.rank == 2 ? vkk::Shape(rows, count / rows) : vkk::Shape(count);
    arrays.emplace_back(queue, parameter.type, shape).upload_bytes(bytes);
  }
  kernel.launch_list({.global = rows}, std::vector<vkk::Argument>(arrays.begin(), arrays.end()));
  std::vector<std::uint32_t> faults;
  try {
    queue.wait();
  } catch (const vkk::Fault& fault) {
    if (!fault.report().message.starts_with("assertion failed"))
      throw;
    faults.push_back(std::uint32_t(fault.report().invocation[0]));
  }
  write_buffer(folder / "faults.device", faults);
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    std::vector<std::byte> bytes(arrays[i].size_bytes());
    arrays[i].download_bytes(bytes);
    write_buffer(folder / (kernel.parameters()[i].name + ".device"), bytes);
  }
}

} // namespace

int main() try {
  vkk::Device device = vkk::Device::open();
  std::filesystem::path bundle, folder;
  std::string kernel;
  for (bool aliased = false; std::cin >> bundle >> kernel >> folder >> aliased;) {
    launch(device.queue(), vkk::Bundle::load(bundle).kernel(kernel), folder, aliased);
    std::cout << "done\n" << std::flush;
  }
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
