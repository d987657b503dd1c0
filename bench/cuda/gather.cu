#include "export.cuh"

static __device__ int clamp(int index, int length) { return min(max(index, 0), length - 1); }

SIZED_KERNEL transpose_tiles(In<float> from, Out<float> to, int side) {
  __shared__ float tile[32][33];
  int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
#pragma unroll
  for (int first = 0; first < 32; first += Threads / 32) {
    int y = first + threadIdx.y;
    tile[y][x] = from[(top + y) * side + left + x];
  }
  __syncthreads();
#pragma unroll
  for (int first = 0; first < 32; first += Threads / 32) {
    int y = first + threadIdx.y;
    to[(left + y) * side + top + x] = tile[x][y];
  }
}
EXPORT_SIZED(transpose_tiles)

KERNEL stencil(float own, float other, In<float> grid, Out<float> next, int side) {
  int x = global_x(), y = global_y(), z = blockIdx.z, last = side - 1;
  if (x >= side || y >= side)
    return;
  int plane = side * side, i = z * plane + y * side + x;
  float value = grid[i];
  if (x > 0 && x < last && y > 0 && y < last && z > 0 && z < last)
    value = own * value + other * (grid[i - 1] + grid[i + 1] + grid[i - side] + grid[i + side] +
                                   grid[i - plane] + grid[i + plane]);
  next[i] = value;
}
EXPORT(stencil)

KERNEL sparse_product(In<int> starts, In<int> columns, In<float> weights, In<float> x,
                      Out<float> y) {
  constexpr int lanes = 4;
  int row = global_x() / lanes, lane = global_x() % lanes;
  float total = 0;
  for (int entry = starts[row] + lane, end = starts[row + 1]; entry < end; entry += lanes)
    total += weights[entry] * x[columns[entry]];
  total += __shfl_xor_sync(0xFFFFFFFF, total, 1);
  total += __shfl_xor_sync(0xFFFFFFFF, total, 2);
  if (lane == 0)
    y[row] = total;
}
EXPORT(sparse_product)

template <bool AlongRows>
KERNEL blur(In<float> image, In<float> weights, Out<float> blurred, int width, int height,
            int taps) {
  int x = global_x(), y = global_y();
  if (x >= width || y >= height)
    return;
  float sum = 0;
  for (int k = 0; k < taps; ++k)
    sum += weights[k] * image[AlongRows ? y * width + clamp(x + k - taps / 2, width)
                                        : clamp(y + k - taps / 2, height) * width + x];
  blurred[y * width + x] = sum;
}
ENTRY(blur_rows) { return bench::launch_kernel(blur<true>, launch); }
ENTRY(blur_columns) { return bench::launch_kernel(blur<false>, launch); }

KERNEL bilateral(float space_sigma, float value_sigma, In<float> volume, Out<float> smoothed,
                 int nx, int ny, int nz) {
  constexpr int radius = 2;
  int x = global_x(), y = global_y(), z = blockIdx.z;
  if (x >= nx || y >= ny)
    return;
  float space_scale = -0.5f / (space_sigma * space_sigma);
  float value_scale = -0.5f / (value_sigma * value_sigma);
  float centre = volume[(z * ny + y) * nx + x], total = 0, weights = 0;
  for (int k = -radius; k <= radius; ++k)
    for (int j = -radius; j <= radius; ++j)
      for (int i = -radius; i <= radius; ++i) {
        float value = volume[(clamp(z + k, nz) * ny + clamp(y + j, ny)) * nx + clamp(x + i, nx)];
        float weight = expf(space_scale * float(i * i + j * j + k * k) +
                            value_scale * (value - centre) * (value - centre));
        total += weight * value;
        weights += weight;
      }
  smoothed[(z * ny + y) * nx + x] = total / weights;
}
EXPORT(bilateral)
