#include "suite.h"

template <class Kernel, class... Arguments>
static void time_pixels(Run& run, Kernel kernel, int channels, Arguments... arguments) {
  int side = run.size(8192, 32), count = side * side * channels;
  run.time(kernel, dim3(side / 16, side / 16), dim3(16, 16),
           run.input(run.integers<uint8_t>(count)), run.output<uint8_t>(count), side, side,
           arguments...);
}

__device__ static int clamp_to(int x, int limit) { return min(max(x, 0), limit - 1); }

__global__ void sobel(const uint8_t* in, uint8_t* out, int width, int height) {
  __shared__ uint8_t tile[18][18];
  int left = blockIdx.x * 16 - 1, top = blockIdx.y * 16 - 1;
  for (int i = threadIdx.y * 16 + threadIdx.x; i < 18 * 18; i += 256)
    tile[i / 18][i % 18] =
        in[clamp_to(top + i / 18, height) * width + clamp_to(left + i % 18, width)];
  __syncthreads();
  int x = threadIdx.x + 1, y = threadIdx.y + 1, gx = 0, gy = 0;
  for (int k = -1; k <= 1; k++) {
    gx += (k == 0 ? 2 : 1) * (tile[y + k][x + 1] - tile[y + k][x - 1]);
    gy += (k == 0 ? 2 : 1) * (tile[y + 1][x + k] - tile[y - 1][x + k]);
  }
  out[(top + y) * width + left + x] = min(255, (int)sqrtf(gx * gx + gy * gy));
}

CASE(sobel) { time_pixels(run, sobel, 1); }

__global__ void median_filter(const uint8_t* in, uint8_t* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  uint8_t window[9];
  for (int i = 0; i < 9; i++)
    window[i] = in[clamp_to(y + i / 3 - 1, height) * width + clamp_to(x + i % 3 - 1, width)];
  for (int i = 0; i < 5; i++)
    for (int j = i + 1; j < 9; j++)
      if (window[j] < window[i]) {
        uint8_t kept = window[i];
        window[i] = window[j];
        window[j] = kept;
      }
  out[y * width + x] = window[4];
}

CASE(median_filter) { time_pixels(run, median_filter, 1); }

__global__ void color_conversion(const uint8_t* in, uint8_t* out, int width, int /*height*/) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int at = 3 * (y * width + x), r = in[at], g = in[at + 1], b = in[at + 2];
  out[at] = ((66 * r + 129 * g + 25 * b + 128) >> 8) + 16;
  out[at + 1] = ((-38 * r - 74 * g + 112 * b + 128) >> 8) + 128;
  out[at + 2] = ((112 * r - 94 * g - 18 * b + 128) >> 8) + 128;
}

CASE(color_conversion) { time_pixels(run, color_conversion, 3); }

__global__ void box_filter(const uint8_t* in, uint8_t* out, int width, int height, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int sum = 0;
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      sum += in[clamp_to(y + dy, height) * width + clamp_to(x + dx, width)];
  out[y * width + x] = sum / ((2 * radius + 1) * (2 * radius + 1));
}

CASE(box_filter) { time_pixels(run, box_filter, 1, 2); }

__global__ void rotation(const uint8_t* in, float* out, int side, float angle) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float dx = x - side * 0.5f, dy = y - side * 0.5f;
  float u = dx * cosf(angle) - dy * sinf(angle) + side * 0.5f;
  float v = dx * sinf(angle) + dy * cosf(angle) + side * 0.5f;
  int left = floorf(u), top = floorf(v);
  float sum = 0;
  for (int j = 0; j < 2; j++)
    for (int i = 0; i < 2; i++)
      sum += (1 - fabsf(u - (left + i))) * (1 - fabsf(v - (top + j))) *
             in[clamp_to(top + j, side) * side + clamp_to(left + i, side)];
  out[y * side + x] = sum;
}

CASE(rotation) {
  int side = run.size(8192, 32);
  run.time(rotation, dim3(side / 16, side / 16), dim3(16, 16),
           run.input(run.integers<uint8_t>(side * side)), run.output<float>(side * side), side,
           0.3f);
}
