#include <vkk/kernel.h>

#include <cmath>

using vkk::view;
using float4 = vkk::vec<float, 4>;

[[vkk::kernel]] void mandelbrot(float left, float top, float step, int limit, view<int, 2> counts) {
  int column = vkk::global_id(0), row = vkk::global_id(1);
  float real = left + step * column, imaginary = top + step * row;
  float x = 0, y = 0;
  int count = 0;
  for (; count < limit && x * x + y * y <= 4; ++count) {
    float next = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = next;
  }
  counts(row, column) = count;
}

/// Abramowitz and Stegun 26.2.17, since GLSL has no erf.
static float normal_cdf(float x) {
  float t = 1 / (1 + 0.2316419f * std::abs(x));
  float series =
      t * (0.31938153f + t * (-0.35656378f + t * (1.7814779f + t * (-1.821256f + t * 1.3302744f))));
  float tail = 0.39894228f * std::exp(-0.5f * x * x) * series;
  return x > 0 ? 1 - tail : tail;
}

[[vkk::kernel]] void black_scholes(view<const float> spots, view<const float> strikes,
                                   view<const float> years, float rate, float volatility,
                                   view<float> calls, view<float> puts) {
  int i = vkk::global_id();
  float spot = spots[i], strike = strikes[i], time = years[i];
  float spread = volatility * std::sqrt(time);
  float d1 = (std::log(spot / strike) + (rate + 0.5f * volatility * volatility) * time) / spread;
  float discounted = strike * std::exp(-rate * time);
  float call = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
  calls[i] = call;
  puts[i] = call - spot + discounted;
}

/// A body is x, y, z and mass. Their number is a multiple of the tile.
[[vkk::kernel]] void nbody(float softening, view<const float4> bodies, view<float4> accelerations) {
  constexpr int tile_size = 256;
  auto tile = vkk::shared<float4, tile_size>();
  float4 own = bodies[vkk::global_id()];
  float x = 0, y = 0, z = 0;
  for (int first = 0; first < bodies.size(); first += tile_size) {
    for (int k = vkk::local_id(); k < tile_size; k += vkk::local_size())
      tile[k] = bodies[first + k];
    vkk::barrier();
    for (int k = 0; k < tile_size; ++k) {
      float4 other = tile[k];
      float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
      float inverse = 1 / std::sqrt(softening + dx * dx + dy * dy + dz * dz);
      float pull = other.w * inverse * (inverse * inverse);
      x += pull * dx;
      y += pull * dy;
      z += pull * dz;
    }
    vkk::barrier();
  }
  accelerations[vkk::global_id()] = float4(x, y, z, 0);
}
