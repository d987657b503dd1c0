// A dot product in plain CUDA, with warp shuffles, shared memory and an atomic.
// vkkcc -O3 dot_product.cu -o dot_product && ./dot_product

#include <cstdio>
#include <vector>

constexpr int block_size = 256;

__device__ float warp_sum(float value) {
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    value += __shfl_down_sync(~0u, value, distance);
  return value;
}

__global__ void dot(const float* x, const float* y, int count, float* total) {
  __shared__ float of_warp[block_size / 32];
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    sum += x[i] * y[i];

  int warp = threadIdx.x / warpSize, lane = threadIdx.x % warpSize;
  sum = warp_sum(sum);
  if (lane == 0)
    of_warp[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    sum = warp_sum(lane < block_size / 32 ? of_warp[lane] : 0);
    if (lane == 0)
      atomicAdd(total, sum);
  }
}

int main() {
  const int count = 1 << 20;
  std::vector<float> twos(count, 2), threes(count, 3);
  float *x, *y, *total;
  cudaMalloc(&x, count * sizeof(float));
  cudaMalloc(&y, count * sizeof(float));
  cudaMalloc(&total, sizeof(float));
  cudaMemcpy(x, twos.data(), count * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(y, threes.data(), count * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(total, 0, sizeof(float));

  dot<<<64, block_size>>>(x, y, count, total);

  float result = 0;
  cudaMemcpy(&result, total, sizeof(float), cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError()) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  std::printf("x . y = %.0f\n", result);
}
