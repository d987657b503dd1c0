// vkkc-bench: runs kernels compiled by vkkc beside hand-written GLSL, on one device.
#include "bench.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>

namespace {

struct Workload {
  const char* name;
  void (*run)(bench::Bench&);
};

constexpr Workload workloads[] = {{"triad", bench::triad},
                                  {"saxpy", bench::saxpy},
                                  {"blur", bench::blur},
                                  {"f32", bench::f32_product},
                                  {"f16", bench::f16_product}};

} // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> names, chosen;
  for (const Workload& workload : workloads)
    names.emplace_back(workload.name);
  vkk::DeviceOptions options{.backend = vkk::Backend::vulkan};
  bool small = false;
  std::filesystem::path kernels =
      std::filesystem::read_symlink("/proc/self/exe").parent_path() / "bench-kernels";

  CLI::App app("Compares kernels compiled by vkkc with hand-written GLSL.", "vkkc-bench");
  app.add_option("workloads", chosen, "Default: all")->check(CLI::IsMember(names));
  app.add_option("--device", options.device, "gpu, cpu, an index or part of a name");
  app.add_flag("--small", small, "Use small sizes, as a CPU driver always does");
  app.add_option("--kernels", kernels, "The folder of bundles and .spv files");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  vkk::Device device = vkk::Device::open(options);
  std::printf("%s, %s\n", device.info().name.c_str(), device.info().driver.c_str());
  bool on_cpu = device.info().kind == vkk::DeviceKind::cpu;
  if (on_cpu)
    std::printf("This driver runs on the CPU: sizes are small, and speeds say nothing of a GPU.\n");
  bench::Bench bench(device, kernels, small || on_cpu);
  for (const Workload& workload : workloads)
    if (chosen.empty() || std::ranges::count(chosen, workload.name) != 0)
      workload.run(bench);
  std::printf("All results are right. Times are device-side medians; above 1, vkkc is faster.\n");
} catch (const std::exception& error) {
  std::fprintf(stderr, "vkkc-bench: error: %s\n", error.what());
  return 1;
}
