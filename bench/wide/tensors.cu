#include "suite.h"

struct Shape {
  size_t extents[4], strides[4];
};

__global__ void permute(const float* in, float* out, Shape shape, size_t count) {
  for (size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x; i < count;
       i += (size_t)gridDim.x * blockDim.x) {
    size_t rest = i, from = 0;
    for (int axis = 3; axis >= 0; axis--) {
      from += rest % shape.extents[axis] * shape.strides[axis];
      rest /= shape.extents[axis];
    }
    out[i] = in[from];
  }
}

CASE(permute) {
  size_t batch = run.size(48, 2), heads = 12, tokens = run.size(1000, 5), width = 60;
  size_t count = batch * heads * tokens * width;
  Shape shape = {{batch, tokens, heads, width}, {heads * tokens * width, width, tokens * width, 1}};
  run.time(permute, run.size(4096, 3), 256, run.input(run.reals<float>(count, -1, 1)),
           run.output<float>(count), shape, count);
}

__global__ void batch_norm(const float* in, const float* moments, float* out, int64_t channels,
                           int64_t pixels, int64_t count) {
  int64_t i = blockIdx.x * (int64_t)blockDim.x + threadIdx.x;
  if (i >= count)
    return;
  int64_t c = i / pixels % channels;
  out[i] = (in[i] - moments[c]) * rsqrtf(moments[channels + c] + 1e-5f);
}

CASE(batch_norm) {
  int64_t channels = 24, pixels = run.size(56 * 56, 25),
          count = run.size(512, 2) * channels * pixels;
  auto in = run.input(run.reals<float>(count, -1, 1));
  run.time_each(batch_norm, count, in, run.input(run.reals<float>(2 * channels, 0.5f, 1)),
                run.output<float>(count), channels, pixels, count);
}

__global__ void im2col(const float* in, float* out, int side, int window, size_t count) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i >= count)
    return;
  size_t x = i % side, y = i / side % side, tap = i / side / side % (window * window);
  size_t channel = i / side / side / (window * window);
  size_t from_x = x + tap % window - window / 2, from_y = y + tap / window - window / 2;
  bool is_inside = from_x < (size_t)side && from_y < (size_t)side;
  out[i] = is_inside ? in[(channel * side + from_y) * side + from_x] : 0;
}

CASE(im2col) {
  int side = run.size(224, 7), channels = run.size(64, 2);
  size_t count = (size_t)channels * 9 * side * side;
  run.time_each(im2col, count, run.input(run.reals<float>(count / 9, -1, 1)),
                run.output<float>(count), side, 3, count);
}

__global__ void direct_convolution(const float* in, const float* weights, float* out,
                                   size_t channels, size_t side) {
  size_t x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  size_t filter = blockIdx.z, padded = side + 2;
  float sum = 0;
  for (size_t c = 0; c < channels; c++)
    for (size_t j = 0; j < 3; j++)
      for (size_t i = 0; i < 3; i++)
        sum += in[(c * padded + y + j) * padded + x + i] *
               weights[((filter * channels + c) * 3 + j) * 3 + i];
  out[(filter * side + y) * side + x] = fmaxf(sum, 0);
}

CASE(direct_convolution) {
  size_t side = run.size(256, 32), channels = run.size(64, 2);
  auto in = run.input(run.reals<float>(channels * (side + 2) * (side + 2), -1, 1));
  run.time(direct_convolution, dim3(side / 32, side / 8, channels), dim3(32, 8), in,
           run.input(run.reals<float>(channels * channels * 9, -1, 1)),
           run.output<float>(channels * side * side), channels, side);
}

__global__ void rotary_embedding(const float* in, float* out, size_t width, size_t tokens,
                                 size_t pairs) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i >= pairs)
    return;
  size_t feature = i % (width / 2), position = i / (width / 2) % tokens;
  float angle = position * powf(10000, -2.0f * feature / width);
  out[2 * i] = in[2 * i] * cosf(angle) - in[2 * i + 1] * sinf(angle);
  out[2 * i + 1] = in[2 * i] * sinf(angle) + in[2 * i + 1] * cosf(angle);
}

CASE(rotary_embedding) {
  size_t width = 96, tokens = run.size(200, 5), count = width * tokens * run.size(2000, 2);
  run.time_each(rotary_embedding, count / 2, run.input(run.reals<float>(count, -1, 1)),
                run.output<float>(count), width, tokens, count / 2);
}
