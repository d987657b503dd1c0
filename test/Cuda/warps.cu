// With warps of 8 lanes lavapipe runs the code for a device's own subgroups, and with 4 the code
// that divides them. With 32 it emulates them.
// RUN: vkkcc %s -o %t && %t
// RUN: vkkcc -DVKKCC_WARP_SIZE=8 %s -o %t && %t
// RUN: vkkcc -DVKKCC_WARP_SIZE=4 %s -o %t && %t

#include "Inputs/results.h"

#ifdef VKKCC_WARP_SIZE
constexpr int W = VKKCC_WARP_SIZE;
#else
constexpr int W = 32;
#endif
constexpr unsigned everyone = ~0u;

__global__ void operations(Table table) {
  int i = linear_thread(), lane = i % W, own = sample(i);
  table.put(__shfl_sync(everyone, own, lane * 3 + 1));
  table.put(__shfl_up_sync(everyone, own, 2));
  table.put(__shfl_down_sync(everyone, own, 1, W / 2));
  table.put(int(__shfl_xor_sync(everyone, own * 0.5, 3) * 2));
  table.put(__ballot_sync(everyone, own > 0));
  table.put(__any_sync(everyone, own > 45) + 2 * __all_sync(everyone, own > -45));
  table.put(__match_any_sync(everyone, own & 3));
  table.put(__reduce_add_sync(everyone, own));
  table.put(__reduce_max_sync(everyone, own));
}

__global__ void under_conditions(Table table) {
  int i = linear_thread(), warp = i / W, lane = i % W, result = -1;
  if (warp % 2 == 1)
    result = __shfl_xor_sync(everyone, sample(i), 1);
  table.put(result);

  unsigned chosen = __ballot_sync(everyone, sample(i) > 0);
  table.put(sample(i) > 0 ? __reduce_add_sync(chosen, sample(i)) : 0);

  // Each warp goes round a number of times of its own.
  result = sample(i);
  for (int round = 0; round < warp; ++round)
    result = __shfl_sync(everyone, result, lane + 1);
  table.put(result);

  // And here each lane does.
  result = 0;
  for (unsigned left = everyone, round = 0; left = __ballot_sync(left, round < lane), round < lane;
       ++round)
    result += __popc(left);
  table.put(result);
}

__global__ void last_warp_is_short(Table table) {
  table.put(__popc(__activemask()));
  __syncthreads();
  table.put(__shfl_sync(__activemask(), sample(linear_thread()), 0));
}

__global__ void after_returns(Table table) {
  if (linear_thread() / W == 1)
    return;
  table.put(__shfl_sync(everyone, linear_thread(), W - 1));
}

/// Older code has no warp function, and counts on the lanes running in step.
__global__ void in_step(Table table) {
  __shared__ volatile int sums[4 * W];
  int i = threadIdx.x;
  sums[i] = sample(i);
  __syncthreads();
  if (i < W)
    for (int distance = W; distance > 0; distance /= 2)
      sums[i] = sums[i] + sums[i + distance];
  __syncthreads();
  table.put(sums[0]);
}

__global__ void through_shared_memory(Table table) {
  __shared__ int slots[4 * W];
  int i = threadIdx.x, result = 0;
  if (i / W != 2) {
    slots[i] = sample(i);
    __syncwarp();
    result = slots[i ^ (W - 1)];
  }
  table.put(result);
}

template <class Holds> int lanes_where(int thread, Holds holds) {
  unsigned lanes = 0;
  for (int lane = 0; lane < W; ++lane)
    lanes |= unsigned(holds(sample(thread / W * W + lane))) << lane;
  return int(lanes);
}

int first_of_warp(int thread) { return thread / W * W; }

void test_operations(dim3 block) {
  const int n = block.x * block.y * block.z;
  Results results(n);
  operations<<<1, block>>>(results.table());
  EXPECT(results, n, sample(first_of_warp(i) + (i % W * 3 + 1) % W));
  EXPECT(results, n, sample(i % W < 2 ? i : i - 2));
  EXPECT(results, n, sample((i + 1) % (W / 2) == 0 ? i : i + 1));
  EXPECT(results, n, sample(i ^ 3));
  EXPECT(results, n, lanes_where(i, [](int x) { return x > 0; }));
  EXPECT(results, n,
         (lanes_where(i, [](int x) { return x > 45; }) != 0) +
             2 * (lanes_where(i, [](int x) { return x <= -45; }) == 0));
  EXPECT(results, n, lanes_where(i, [&](int x) { return (x & 3) == (sample(i) & 3); }));
  EXPECT(results, n, sum_of_samples(first_of_warp(i), first_of_warp(i) + W));
  EXPECT(results, n, max_of_samples(first_of_warp(i), first_of_warp(i) + W));
}

void test_conditions() {
  const int n = 5 * W;
  Results results(n);
  under_conditions<<<1, n>>>(results.table());
  EXPECT(results, n, i / W % 2 == 1 ? sample(i ^ 1) : -1);
  EXPECT(results, n,
         sample(i) <= 0 ? 0
                        : fold(first_of_warp(i), first_of_warp(i) + W, 0, sample,
                               [](int sum, int x) { return sum + (x > 0 ? x : 0); }));
  EXPECT(results, n, sample(first_of_warp(i) + (i + i / W) % W));
  EXPECT(results, n, i % W * (2 * W - 1 - i % W) / 2);
}

int main() {
  test_operations(3 * W);
  test_operations(dim3(3, W / 2, 4));
  test_conditions();

  Results uneven(W + 3);
  last_warp_is_short<<<1, W + 3>>>(uneven.table());
  EXPECT(uneven, W + 3, i < W ? W : 3);
  EXPECT(uneven, W + 3, sample(first_of_warp(i)));

  Results returned(3 * W), stepped(4 * W), passed(4 * W);
  after_returns<<<1, 3 * W>>>(returned.table());
  EXPECT(returned, 3 * W, i / W == 1 ? 0 : first_of_warp(i) + W - 1);
  in_step<<<1, 4 * W>>>(stepped.table());
  EXPECT(stepped, 1, sum_of_samples(0, 2 * W));
  through_shared_memory<<<1, 4 * W>>>(passed.table());
  EXPECT(passed, 4 * W, i / W == 2 ? 0 : sample(i ^ (W - 1)));
}
