// Sums an array in one launch. Each workgroup publishes a partial sum, and the last to finish adds
// those up in a fixed order, so the rounding is the same in every run.
//
// The range is any multiple of 256. `partial_sums` has an element for each workgroup. `finished`
// starts at 0, and is left at 0 for the next launch.
//
//   vkkc reduction.cpp -o reduction.vkk
//   vkkc-run reduction.vkk sum --global 512 'values=[1,2,3]' partial_sums=zeros:2 finished=zeros:1
//       total=zeros:1 --print total
#include <vkk/kernel.h>

static float strided_sum(vkk::view<const float> values, int first, int step) {
  float sum = 0;
  for (int i = first; i < values.size(); i += step)
    sum += values[i];
  return sum;
}

[[vkk::kernel, vkk::workgroup_size(256)]] void
sum(vkk::view<const float> values, vkk::view<float> partial_sums, int* finished, float* total) {
  float partial = vkk::workgroup::sum(strided_sum(values, vkk::global_id(), vkk::global_size()));

  bool is_last = false;
  if (vkk::local_id() == 0) {
    partial_sums[vkk::group_id()] = partial;
    // Releases this workgroup's sum, and acquires the sums of those that finished earlier.
    int earlier = vkk::atomic_ref<int>(*finished).fetch_add(1, std::memory_order_acq_rel);
    is_last = earlier == vkk::group_count() - 1;
  }
  if (!vkk::workgroup::broadcast(is_last, 0))
    return;

  vkk::view<const float> published(partial_sums.data(), vkk::group_count());
  float whole = vkk::workgroup::sum(strided_sum(published, vkk::local_id(), vkk::local_size()));
  if (vkk::local_id() == 0) {
    *total = whole;
    *finished = 0;
  }
}
