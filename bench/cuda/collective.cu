#include "export.cuh"

constexpr unsigned all_lanes = 0xFFFFFFFF;

struct Add {
  static constexpr float neutral = 0;
  template <class T> __device__ T operator()(T a, T b) const { return a + b; }
};
struct Max {
  static constexpr float neutral = -INFINITY;
  __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

template <class Combine, class T> static __device__ T over_warp(T own) {
  for (int distance = 16; distance > 0; distance /= 2)
    own = Combine()(own, __shfl_xor_sync(all_lanes, own, distance));
  return own;
}
#if __CUDA_ARCH__ >= 800
template <> __device__ unsigned over_warp<Add>(unsigned own) {
  return __reduce_add_sync(all_lanes, own);
}
#endif

/// Each warp publishes its part, and then reduces all the parts. A kernel may call each
/// instantiation once.
template <int Threads, class Combine, class T> static __device__ T over_block(T own) {
  __shared__ T parts[Threads / 32];
  int lane = threadIdx.x % 32;
  own = over_warp<Combine>(own);
  if (lane == 0)
    parts[threadIdx.x / 32] = own;
  __syncthreads();
  return over_warp<Combine>(lane < Threads / 32 ? parts[lane] : T(Combine::neutral));
}

template <int Threads, class T> static __device__ void publish_sum(T own, T* parts) {
  T total = over_block<Threads, Add>(own);
  if (threadIdx.x == 0)
    parts[blockIdx.x] = total;
}

template <class Vector> static __device__ auto sum(Vector v) { return v.x + v.y + v.z + v.w; }

SIZED_KERNEL sum_parts(In<float4> values, Out<float> parts, int n) {
  float4 own{};
  for (int i = global_x(); i < n; i += gridDim.x * Threads)
    own += values[i];
  publish_sum<Threads>(sum(own), parts);
}
EXPORT_SIZED(sum_parts)

SIZED_KERNEL dot_parts(In<float4> a, In<float4> b, Out<float> parts, int n) {
  float4 own{};
  for (int i = global_x(); i < n; i += gridDim.x * Threads)
    own += a[i] * b[i];
  publish_sum<Threads>(sum(own), parts);
}
EXPORT_SIZED(dot_parts)

KERNEL clear_counts(Out<unsigned> counts, int n) {
  if (global_x() < n)
    counts[global_x()] = 0;
}
EXPORT(clear_counts)

SIZED_KERNEL histogram(In<uint4> bytes, Out<unsigned> counts, int n) {
  constexpr int bins = 256;
  __shared__ unsigned own[bins];
  for (int bin = threadIdx.x; bin < bins; bin += Threads)
    own[bin] = 0;
  __syncthreads();
  for (int i = global_x(); i < n; i += gridDim.x * Threads) {
    uint4 loaded = bytes[i];
    unsigned words[] = {loaded.x, loaded.y, loaded.z, loaded.w};
#pragma unroll
    for (int k = 0; k < 16; ++k)
      atomicAdd(&own[words[k / 4] >> k % 4 * 8 & 255], 1);
  }
  __syncthreads();
  for (int bin = threadIdx.x; bin < bins; bin += Threads)
    atomicAdd(&counts[bin], own[bin]);
}
EXPORT_SIZED(histogram)

SIZED_KERNEL sum_chunks(int length, In<uint4> values, Out<unsigned> totals) {
  unsigned own = 0;
  for (int k = threadIdx.x; k < length; k += Threads)
    own += sum(values[blockIdx.x * length + k]);
  publish_sum<Threads>(own, totals);
}
EXPORT_SIZED(sum_chunks)

SIZED_KERNEL scan_chunks(int length, In<uint4> values, In<unsigned> totals, Out<uint4> sums) {
  __shared__ unsigned parts[Threads / 32], tile_end;
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  unsigned carried = 0;
  for (int chunk = threadIdx.x; chunk < blockIdx.x; chunk += Threads)
    carried += totals[chunk];
  carried = over_block<Threads, Add>(carried);

  for (int first = 0; first < length; first += Threads) {
    int i = blockIdx.x * length + first + threadIdx.x;
    uint4 own = values[i];
    own.y += own.x;
    own.z += own.y;
    own.w += own.z;
    unsigned within = own.w;
    for (int distance = 1; distance < 32; distance *= 2)
      if (unsigned lower = __shfl_up_sync(all_lanes, within, distance); lane >= distance)
        within += lower;
    if (lane == 31)
      parts[warp] = within;
    __syncthreads();
    unsigned start = carried + over_warp<Add>(lane < warp ? parts[lane] : 0) + within - own.w;
    sums[i] = {start + own.x, start + own.y, start + own.z, start + own.w};
    if (threadIdx.x == Threads - 1)
      tile_end = start + own.w;
    __syncthreads();
    carried = tile_end;
  }
}
EXPORT_SIZED(scan_chunks)

/// A block keeps a row of 4096 in its registers.
SIZED_KERNEL softmax(In<float4> x, Out<float4> y) {
  constexpr int row_vectors = 1024, held = row_vectors / Threads;
  int first = blockIdx.x * row_vectors + threadIdx.x;
  float4 row[held], sums{};
  float top = Max::neutral;
#pragma unroll
  for (int k = 0; k < held; ++k) {
    float4 v = row[k] = x[first + k * Threads];
    top = fmaxf(top, fmaxf(fmaxf(v.x, v.y), fmaxf(v.z, v.w)));
  }
  top = over_block<Threads, Max>(top);
#pragma unroll
  for (float4& v : row) {
    v = {expf(v.x - top), expf(v.y - top), expf(v.z - top), expf(v.w - top)};
    sums += v;
  }
  float scale = 1 / over_block<Threads, Add>(sum(sums));
#pragma unroll
  for (int k = 0; k < held; ++k)
    y[first + k * Threads] = scale * row[k];
}
EXPORT_SIZED(softmax)
