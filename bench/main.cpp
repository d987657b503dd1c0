// vkkc-bench: runs kernels compiled by vkkc beside hand-written GLSL and CUDA, on one device.
#include "workloads/workloads.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>

namespace {

struct Group {
  void (*run)(bench::Bench&);
  std::vector<std::string> workloads;
};

std::vector<Group> suite() {
  using namespace bench;
  return {{stream, {"copy", "scale", "add", "triad", "plain-triad", "saxpy"}},
          {dot, {"dot"}},
          {mandelbrot, {"mandelbrot"}},
          {black_scholes, {"black-scholes", "black-scholes-fast"}},
          {nbody, {"nbody", "nbody-fast"}},
          {sum, {"sum"}},
          {histogram, {"histogram"}},
          {prefix_sum, {"prefix-sum"}},
          {softmax, {"softmax", "softmax-fast"}},
          {transpose, {"transpose"}},
          {stencil, {"stencil"}},
          {sparse_product, {"spmv"}},
          {blur, {"blur"}},
          {bilateral, {"bilateral", "bilateral-fast"}},
          {f32_product, {"f32"}},
          {f16_product, {"f16"}}};
}

std::optional<bench::Cuda> open_cuda(const std::filesystem::path& plugin,
                                     const vkk::Device& device) {
  if (!std::filesystem::exists(plugin)) {
    std::printf("CUDA is left out: the build found no CUDA toolkit.\n");
    return {};
  }
  try {
    return bench::Cuda(plugin, device);
  } catch (const std::runtime_error& error) {
    std::printf("CUDA is left out. %s\n", error.what());
    return {};
  }
}

} // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> names;
  for (const Group& group : suite())
    names.insert(names.end(), group.workloads.begin(), group.workloads.end());
  vkk::DeviceOptions wanted{.backend = vkk::Backend::vulkan};
  bench::Options options;
  options.kernels = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "bench-kernels";
  std::filesystem::path json;
  bool no_cuda = false;

  CLI::App app("Compares kernels compiled by vkkc with hand-written GLSL and CUDA.", "vkkc-bench");
  app.add_option("workloads", options.workloads, "Default: all")->check(CLI::IsMember(names));
  app.add_option("--device", wanted.device, "gpu, cpu, an index or part of a name");
  app.add_option("--json", json, "Write the results to this file");
  app.add_flag("--small", options.small, "Use small sizes, as a CPU driver always does");
  app.add_flag("--no-tuning", options.no_tuning, "Try only one workgroup size");
  app.add_flag("--no-cuda", no_cuda, "Leave out CUDA and its libraries");
  app.add_flag("--trials", options.show_trials, "Print the time at each workgroup size");
  app.add_option("--kernels", options.kernels, "The folder of bundles, shaders and cuda.so");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  vkk::Device device = vkk::Device::open(wanted);
  std::printf("%s, %s\n", device.info().name.c_str(), device.info().driver.c_str());
  if (device.info().kind == vkk::DeviceKind::cpu) {
    std::printf("This driver runs on the CPU: sizes are small, and speeds say nothing of a GPU.\n");
    options.small = no_cuda = true;
  }
  bench::Bench bench(
      device, no_cuda ? std::nullopt : open_cuda(options.kernels / "cuda.so", device), options);
  std::printf("Each ratio is vkkc's time over the other's: below 1, vkkc is faster.\n");
  for (const Group& group : suite())
    if (std::ranges::any_of(group.workloads, [&](const auto& name) { return bench.wants(name); }))
      group.run(bench);
  if (!json.empty())
    bench::write_json(bench.results(), json);
  if (std::size_t wrong = bench.results().wrong.size(); wrong != 0)
    throw std::runtime_error("workloads with a wrong result: " + std::to_string(wrong));
  std::printf("All results are right.\n");
} catch (const std::exception& error) {
  std::fprintf(stderr, "vkkc-bench: error: %s\n", error.what());
  return 1;
}
