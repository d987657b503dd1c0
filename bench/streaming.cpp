// Workloads that read and write each element once, and so measure memory bandwidth.
#include "bench.h"
#include "glsl_launch.h"

#include <bit>
#include <cmath>

namespace bench {
namespace {

int size_exponent(const Bench& bench) { return bench.small() ? 18 : 28; }

/// The same shader at each workgroup size that could be the best.
std::vector<Contender> at_each_size(const Bench& bench, const std::string& shader,
                                    std::size_t invocations, const std::vector<vkk::Array>& buffers,
                                    GlslLaunch::PushConstants push) {
  std::vector<Contender> contenders;
  for (std::uint32_t size : {128, 256, 512, 1024})
    if (size <= bench.device().limits.max_invocations)
      contenders.push_back(
          {shader + ", workgroup " + std::to_string(size),
           GlslLaunch(bench.spirv(shader), {.global = invocations, .local = size}, buffers, push)});
  return contenders;
}

void check_sum(const vkk::Array& result, const std::vector<float>& plain, double factor,
               const std::vector<float>& scaled) {
  std::vector<float> actual = result.to_vector<float>();
  for (std::size_t i = 0; i < actual.size(); ++i)
    require_close(actual[i], plain[i] + factor * scaled[i], 1e-6, i);
}

} // namespace

void triad(Bench& bench) {
  std::size_t count = std::size_t{1} << size_exponent(bench);
  std::vector<float> host_a = bench.random_floats(count), host_b = bench.random_floats(count);
  auto a = vkk::Array::from(bench.queue(), host_a), b = vkk::Array::from(bench.queue(), host_b);
  auto c = vkk::Array::empty<float>(bench.queue(), count);
  vkk::Array a4 = as_vectors(a), b4 = as_vectors(b), c4 = as_vectors(c);
  vkk::Kernel kernel = bench.kernel("triad_kernel", "triad");

  bench.compare({
      .title = "triad, 2^" + std::to_string(size_exponent(bench)) + " floats",
      .work = 3e-9 * sizeof(float) * count,
      .unit = "GB/s",
      .ours = {"vkkc", [&] { kernel.launch({.global = count / 4}, a4, b4, c4); }},
      .glsl = at_each_size(bench, "triad_desc4", count / 4, {a, b, c}, baseline_constants(count)),
      .reset = [&] { c.fill(NAN); },
      .check = [&] { check_sum(c, host_a, 3, host_b); },
  });
}

void saxpy(Bench& bench) {
  constexpr float factor = 1.5f;
  std::size_t count = std::size_t{1} << size_exponent(bench);
  std::vector<float> host_x = bench.random_floats(count), host_y = bench.random_floats(count);
  auto x = vkk::Array::from(bench.queue(), host_x);
  auto y = vkk::Array::empty<float>(bench.queue(), count);
  vkk::Kernel kernel = bench.kernel("saxpy", "saxpy");
  GlslLaunch::PushConstants push{std::bit_cast<std::uint32_t>(factor), std::uint32_t(count)};

  bench.compare({
      .title = "saxpy, 2^" + std::to_string(size_exponent(bench)) + " floats",
      .work = 3e-9 * sizeof(float) * count,
      .unit = "GB/s",
      .ours = {"vkkc", [&] { kernel.launch({.global = count}, factor, x, y); }},
      .glsl = at_each_size(bench, "saxpy", count, {x, y}, push),
      .reset = [&] { y.upload(host_y); },
      .check = [&] { check_sum(y, host_y, factor, host_x); },
  });
}

} // namespace bench
