// Products of square matrices, in single precision and on tensor cores.
#include "bench.h"
#include "glsl_launch.h"

#include <vkk/common/half.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace bench {
namespace {

int side_of(const Bench& bench) { return bench.small() ? 256 : 8192; }

std::vector<double> times_vector(const std::vector<float>& matrix, const std::vector<double>& x,
                                 bool transposed = false) {
  std::size_t n = x.size();
  std::vector<double> y(n);
  for (std::size_t row = 0; row < n; ++row)
    for (std::size_t column = 0; column < n; ++column)
      y[transposed ? column : row] += matrix[row * n + column] * x[transposed ? row : column];
  return y;
}

/// Freivalds' test: C x = A (B x) for a random x of signs. It reads every element of C, and takes
/// quadratic time.
std::function<void()> product_check(Bench& bench, const std::vector<float>& a,
                                    const std::vector<float>& b, bool b_is_transposed,
                                    const vkk::Array& c) {
  int n = side_of(bench);
  std::vector<double> signs(n);
  std::ranges::transform(bench.random_floats(n), signs.begin(),
                         [](float value) { return std::copysign(1.0, value); });
  std::vector<double> expected = times_vector(a, times_vector(b, signs, b_is_transposed));
  // An element is about sqrt(n) / 3 in size, and is off by up to about n roundings of 2^-24.
  double tolerance = 8 * 0x1p-24 * n * std::sqrt(n);
  return [=] {
    std::vector<double> actual = times_vector(c.to_vector<float>(), signs);
    for (int row = 0; row < n; ++row)
      require_close(actual[row], expected[row], tolerance, row);
  };
}

/// Both shaders give a workgroup of 256 a tile of 128 x 128.
Contender tiled_shader(const Bench& bench, const std::string& name,
                       const std::vector<vkk::Array>& buffers) {
  int n = side_of(bench);
  vkk::Launch launch{.global = {n / 128 * 256, n / 128}, .local = {256, 1}};
  return {name, GlslLaunch(bench.spirv(name), launch, buffers, baseline_constants(n))};
}

/// Also rounds `values`, so that they are what the device sees.
vkk::Array upload_as_halves(const Bench& bench, std::vector<float>& values) {
  std::vector<vkk::half> halves(values.begin(), values.end());
  values.assign(halves.begin(), halves.end());
  return vkk::Array::from(bench.queue(), halves, {side_of(bench), side_of(bench)});
}

} // namespace

void f32_product(Bench& bench) {
  int n = side_of(bench);
  std::vector<float> host_a = bench.random_floats(n * n), host_b = bench.random_floats(n * n);
  auto a = vkk::Array::from(bench.queue(), host_a, {n, n});
  auto b = vkk::Array::from(bench.queue(), host_b, {n, n});
  auto c = vkk::Array::empty<float>(bench.queue(), {n, n});
  vkk::Array a4 = as_vectors(a), b4 = as_vectors(b), c4 = as_vectors(c);
  vkk::Kernel kernel = bench.kernel("matrix_product", "register_tiled_product");

  bench.compare({
      .title = "f32 product, " + std::to_string(n) + "^3",
      .work = 2e-12 * n * n * n,
      .unit = "TFLOP/s",
      .ours = {"vkkc", [&] { kernel.launch({.global = {n / 128 * 256, n / 128}}, a4, b4, c4); }},
      .glsl = {tiled_shader(bench, "sgemm_prefetch", {a, b, c})},
      .reset = [&] { c.fill(NAN); },
      .check = product_check(bench, host_a, host_b, false, c),
  });
}

void f16_product(Bench& bench) {
  vkk::Kernel large = bench.kernel("tensor_core_product", "product_16x16");
  bool has_large = large.missing_on(bench.device()).empty();
  vkk::Kernel kernel = has_large ? large : bench.kernel("tensor_core_product", "product_8x8");
  if (!kernel.missing_on(bench.device()).empty()) {
    std::printf("f16 product: not run, since the device lacks %s\n",
                large.missing_on(bench.device()).c_str());
    return;
  }
  int n = side_of(bench), tiles = n / (has_large ? 128 : 64), workgroup = has_large ? 256 : 64;
  std::vector<float> host_a = bench.random_floats(n * n), host_b = bench.random_floats(n * n);
  vkk::Array a = upload_as_halves(bench, host_a), b = upload_as_halves(bench, host_b);
  auto c = vkk::Array::empty<float>(bench.queue(), {n, n});
  vkk::Array a8 = as_vectors(a), b8 = as_vectors(b);

  std::vector<Contender> glsl;
  if (has_large)
    glsl.push_back(tiled_shader(bench, "hgemm_khr", {a, b, c}));
  bench.compare({
      .title = "f16 product, " + std::to_string(n) + "^3",
      .work = 2e-12 * n * n * n,
      .unit = "TFLOP/s",
      .ours = {"vkkc", [&] { kernel.launch({.global = {tiles * workgroup, tiles}}, a8, b8, c); }},
      .glsl = glsl,
      .reset = [&] { c.fill(NAN); },
      .check = product_check(bench, host_a, host_b, true, c),
  });
}

} // namespace bench
