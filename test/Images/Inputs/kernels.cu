// A place has the coordinates, then the layer if there is one, and last the level.
#define SAMPLING(name, ...)                                                                        \
  __global__ void name(cudaTextureObject_t from, const float4* places, float4* to) {               \
    float4 at = places[threadIdx.x];                                                               \
    to[threadIdx.x] = __VA_ARGS__;                                                                 \
  }
SAMPLING(sample_1d, tex1DLod<float4>(from, at.x, at.w))
SAMPLING(sample_2d, tex2DLod<float4>(from, at.x, at.y, at.w))
SAMPLING(sample_3d, tex3DLod<float4>(from, at.x, at.y, at.z, at.w))
SAMPLING(sample_1d_layers, tex1DLayeredLod<float4>(from, at.x, int(at.y), at.w))
SAMPLING(sample_2d_layers, tex2DLayeredLod<float4>(from, at.x, at.y, int(at.z), at.w))
SAMPLING(sample_cube, texCubemap<float4>(from, at.x, at.y, at.z))
SAMPLING(gather, tex2Dgather<float4>(from, at.x, at.y, 1))

__device__ int offset = 1000;

__device__ __noinline__ int either(bool is_first, cudaTextureObject_t first,
                                   cudaTextureObject_t second, float x) {
  return tex1D<short>(is_first ? first : second, x);
}

__global__ void choose(cudaTextureObject_t even, cudaTextureObject_t odd, int* to) {
  int i = threadIdx.x;
  if (even != 0)
    to[i] = either(i % 2 == 0, even, odd, i) + offset * either(i % 2 != 0, even, odd, 0);
}

__global__ void fetch(cudaTextureObject_t from, float* to) {
  to[threadIdx.x] = tex1Dfetch<float>(from, int(threadIdx.x) - 1);
}

__global__ void shift(cudaSurfaceObject_t from, cudaSurfaceObject_t to, int rows) {
  int x = threadIdx.x, y = threadIdx.y;
  uchar2 texel = surf2Dread<uchar2>(from, 2 * (x + 1), y, cudaBoundaryModeClamp);
  surf2DLayeredwrite(make_uchar2(texel.y, texel.x), to, 2 * x, y + rows, 1);
}
