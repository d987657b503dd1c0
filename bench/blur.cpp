// Both passes of examples/blur.cpp.
#include "bench.h"
#include "glsl_launch.h"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

/// Blurs along the rows of a square image and transposes it, so two calls blur both ways.
std::vector<float> blur_and_transpose(const std::vector<float>& image, int side,
                                      const std::vector<float>& weights) {
  int taps = static_cast<int>(weights.size());
  std::vector<float> result(image.size());
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      double sum = 0;
      for (int k = 0; k < taps; ++k)
        sum += double{weights[k]} * image[y * side + std::clamp(x + k - taps / 2, 0, side - 1)];
      result[x * side + y] = static_cast<float>(sum);
    }
  }
  return result;
}

} // namespace

void blur(Bench& bench) {
  constexpr std::uint32_t taps = 9;
  std::uint32_t side = bench.small() ? 250 : 8192;
  std::vector<float> host_image = bench.random_floats(side * side);
  std::vector<float> host_weights = bench.random_floats(taps);
  std::vector<float> expected =
      blur_and_transpose(blur_and_transpose(host_image, side, host_weights), side, host_weights);

  auto image = vkk::Array::from(bench.queue(), host_image, {side, side});
  auto weights = vkk::Array::from(bench.queue(), host_weights);
  auto halfway = vkk::Array::empty<float>(bench.queue(), {side, side});
  auto blurred = vkk::Array::empty<float>(bench.queue(), {side, side});

  vkk::Kernel rows = bench.kernel("blur", "blur_rows");
  vkk::Kernel columns = bench.kernel("blur", "blur_columns");
  auto ours = [&] {
    rows.launch({.global = {side, side}}, image, weights, halfway);
    columns.launch({.global = {side, side}}, halfway, weights, blurred);
  };

  std::vector<Contender> glsl;
  for (auto [x, y] : {std::pair{16, 16}, {32, 4}, {32, 8}, {64, 4}, {128, 1}, {256, 1}}) {
    vkk::Launch launch{.global = {side, side}, .local = {x, y}};
    GlslLaunch::PushConstants push{side, side, taps};
    GlslLaunch first(bench.spirv("blur_rows"), launch, {image, weights, halfway}, push);
    GlslLaunch second(bench.spirv("blur_columns"), launch, {halfway, weights, blurred}, push);
    auto both = [first, second] {
      first();
      second();
    };
    glsl.push_back({"blur, workgroup " + std::to_string(x) + "x" + std::to_string(y), both});
  }

  bench.compare({
      .title = "blur, " + std::to_string(side) + "^2, 9 taps",
      .work = 4e-9 * sizeof(float) * side * side,
      .unit = "GB/s",
      .ours = {"vkkc", ours},
      .glsl = glsl,
      .reset =
          [&] {
            halfway.fill(NAN);
            blurred.fill(NAN);
          },
      .check =
          [&] {
            std::vector<float> actual = blurred.to_vector<float>();
            for (std::size_t i = 0; i < actual.size(); ++i)
              require_close(actual[i], expected[i], 2e-5, i);
          },
  });
}

} // namespace bench
