// Products of square matrices, in single precision and on tensor cores.
#include "harness/glsl_launch.h"
#include "workloads/workloads.h"

#include <cstdio>

namespace bench {
namespace {

int side_of(const Bench& bench) { return bench.size(8192, 256); }

std::vector<double> times_vector(auto element, const std::vector<double>& x,
                                 bool transposed = false) {
  std::size_t n = x.size();
  return tabulate<double>(n, [&](std::size_t row) {
    double total = 0;
    for (std::size_t column = 0; column < n; ++column)
      total += element(transposed ? column * n + row : row * n + column) * x[column];
    return total;
  });
}

/// Freivalds' test: C x = A (B x) for a random x of signs. It reads every element of C, and takes
/// quadratic time.
Output expect_product(Bench& bench, auto a, auto b, bool b_is_transposed, const Buffer& c) {
  int n = side_of(bench);
  auto signs = tabulate<double>(
      n, [random = bench.random()](std::size_t i) { return std::copysign(1.0, random(i)); });
  std::vector<double> expected = times_vector(a, times_vector(b, signs, b_is_transposed));
  // An element is about sqrt(n) / 3 in size, and is off by up to about n roundings of 2^-24.
  double tolerance = 8 * 0x1p-24 * n * std::sqrt(n);
  return {c, [=](const void* bytes) {
            std::vector<double> actual = times_vector(
                [&](std::size_t i) { return static_cast<const float*>(bytes)[i]; }, signs);
            for (int row = 0; row < n; ++row)
              require_close(actual[row], expected[row], tolerance, row);
          }};
}

/// A workgroup computes 128 rows of this many columns.
vkk::Launch tiles(const Bench& bench, int workgroup, int columns = 128) {
  int n = side_of(bench);
  return {.global = {n / columns * workgroup, n / 128}, .local = {workgroup, 1}};
}

Candidate shader(const Bench& bench, const std::string& name, const vkk::Launch& launch,
                 const Buffer& a, const Buffer& b, const Buffer& c,
                 std::optional<std::uint32_t> subgroup_size = {}) {
  return {Side::glsl, name,
          GlslLaunch(bench.spirv(name), launch, {a.array, b.array, c.array},
                     {static_cast<std::uint32_t>(side_of(bench))}, subgroup_size)};
}

Candidates twins(const Bench& bench, const std::string& name, int workgroup, const Buffer& a,
                 const Buffer& b, const Buffer& c,
                 std::optional<std::uint32_t> subgroup_size = {}) {
  vkk::Launch launch = tiles(bench, workgroup);
  Candidates found = bench.cuda_candidate(
      {{name, launch.global, {a, b, c, Extent{side_of(bench)}}}}, workgroup, Math::basic);
  found.push_back(shader(bench, name, launch, a, b, c, subgroup_size));
  return found;
}

void run_product(Bench& bench, const std::string& name, const Candidates& candidates,
                 const LibraryCall& library, const Output& output) {
  int n = side_of(bench);
  bench.run({.name = name,
             .size = std::to_string(n) + "^3",
             .work = 2e-12 * n * n * n,
             .unit = "TFLOP/s",
             .others = candidates,
             .library = library,
             .outputs = {output}});
}

} // namespace

void f32_product(Bench& bench) {
  int n = side_of(bench);
  Random x = bench.random(), y = bench.random();
  Buffer a = bench.input({n, n}, x), b = bench.input({n, n}, y), c = bench.empty({n, n});
  vkk::Array a4 = a.as_vectors().array, b4 = b.as_vectors().array, c4 = c.as_vectors().array;
  vkk::Kernel kernel = bench.kernel("matrix_product", "register_tiled_product");

  Candidates candidates = twins(bench, "sgemm_prefetch", 256, a, b, c);
  candidates.push_back({Side::vkkc, "256", [&] { kernel.launch(tiles(bench, 256), a4, b4, c4); }});
  run_product(bench, "f32", candidates, {"cuBLAS", "cublas_sgemm", {a, b, c, Extent{n}}},
              expect_product(bench, x, y, false, c));
}

void f16_product(Bench& bench) {
  vkk::Kernel large = bench.kernel("tensor_core_product", "product_16x16");
  bool has_large = large.missing_on(bench.device()).empty();
  vkk::Kernel kernel = has_large ? large : bench.kernel("tensor_core_product", "product_8x8");
  if (!kernel.missing_on(bench.device()).empty()) {
    std::printf("f16: not run, since the device lacks %s\n",
                large.missing_on(bench.device()).c_str());
    return;
  }
  int n = side_of(bench);
  auto random_halves = [&] {
    return [random = bench.random()](std::size_t i) { return float(vkk::half(random(i))); };
  };
  auto x = random_halves(), y = random_halves();
  Buffer a = bench.input<vkk::half>({n, n}, x), b = bench.input<vkk::half>({n, n}, y);
  Buffer c = bench.empty({n, n});
  vkk::Array a8 = a.as_vectors().array, b8 = b.as_vectors().array;

  // Each of four subgroups computes a quarter of the workgroup's tile.
  Candidates candidates = has_large ? twins(bench, "hgemm_khr", 128, a, b, c, 32) : Candidates();
  vkk::Launch launch = has_large ? tiles(bench, 128) : vkk::Launch{.global = {n / 2, n / 64}};
  auto add = [&](const vkk::Kernel& ours) {
    candidates.push_back(
        {Side::vkkc, ours.name(), [&, ours] { ours.launch(launch, a8, b8, c.array); }});
  };
  add(kernel);
  if (has_large && bench.device().has("cooperativeMatrixWorkgroupScope")) {
    add(bench.kernel("tensor_core_product", "product_any_scope"));
    candidates.push_back(shader(bench, "hgemm_nv2_128", launch, a, b, c));
    candidates.push_back(shader(bench, "hgemm_nv2_256", tiles(bench, 256, 256), a, b, c));
  }
  run_product(bench, "f16", candidates, {"cuBLAS", "cublas_hgemm", {a, b, c, Extent{n}}},
              expect_product(bench, x, y, true, c));
}

} // namespace bench
