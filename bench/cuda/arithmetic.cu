#include "export.cuh"

KERNEL mandelbrot(float left, float top, float step, int limit, Out<int> counts, int side) {
  int column = global_x(), row = global_y();
  if (column >= side || row >= side)
    return;
  float real = left + step * column, imaginary = top + step * row;
  float x = 0, y = 0;
  int count = 0;
  for (; count < limit && x * x + y * y <= 4; ++count) {
    float next = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = next;
  }
  counts[row * side + column] = count;
}
EXPORT(mandelbrot)

static __device__ float normal_cdf(float x) {
  float t = 1 / (1 + 0.2316419f * fabsf(x));
  float series =
      t * (0.31938153f + t * (-0.35656378f + t * (1.7814779f + t * (-1.821256f + t * 1.3302744f))));
  float tail = 0.39894228f * expf(-0.5f * x * x) * series;
  return x > 0 ? 1 - tail : tail;
}

KERNEL black_scholes(In<float> spots, In<float> strikes, In<float> years, float rate,
                     float volatility, Out<float> calls, Out<float> puts, int n) {
  int i = global_x();
  if (i >= n)
    return;
  float spot = spots[i], strike = strikes[i], time = years[i];
  float spread = volatility * sqrtf(time);
  float d1 = (logf(spot / strike) + (rate + 0.5f * volatility * volatility) * time) / spread;
  float discounted = strike * expf(-rate * time);
  float call = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
  calls[i] = call;
  puts[i] = call - spot + discounted;
}
EXPORT(black_scholes)

SIZED_KERNEL nbody(float softening, In<float4> bodies, Out<float4> accelerations, int n) {
  constexpr int tile_size = 256;
  __shared__ float4 tile[tile_size];
  float4 own = bodies[global_x()];
  float x = 0, y = 0, z = 0;
  for (int first = 0; first < n; first += tile_size) {
    for (int k = threadIdx.x; k < tile_size; k += Threads)
      tile[k] = bodies[first + k];
    __syncthreads();
    for (int k = 0; k < tile_size; ++k) {
      float4 other = tile[k];
      float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
      float inverse = 1 / sqrtf(softening + dx * dx + dy * dy + dz * dz);
      float pull = other.w * inverse * (inverse * inverse);
      x += pull * dx;
      y += pull * dy;
      z += pull * dz;
    }
    __syncthreads();
  }
  accelerations[global_x()] = {x, y, z, 0};
}
EXPORT_SIZED(nbody)
