// sums[i] = values[0] + ... + values[i], in three launches. No workgroup waits for another, which
// Vulkan does not promise would end.
//
// With B blocks of 256 that cover the values, `block_sums` has B elements:
//
//   vkkc-run prefix_sum.vkk sum_blocks  --global 256*B values=... block_sums=zeros:B
//   vkkc-run prefix_sum.vkk find_starts --global 256   block_sums=...
//   vkkc-run prefix_sum.vkk scan_blocks --global 256*B values=... block_starts=... sums=...
#include <vkk/kernel.h>

constexpr int block = 256;

static int value_or_zero(vkk::view<const int> values, int i) {
  return i < values.size() ? values[i] : 0;
}

[[vkk::kernel, vkk::workgroup_size(block)]] void sum_blocks(vkk::view<const int> values,
                                                            vkk::view<int> block_sums) {
  int sum = vkk::workgroup::sum(value_or_zero(values, vkk::global_id()));
  if (vkk::local_id() == 0)
    block_sums[vkk::group_id()] = sum;
}

/// One workgroup replaces each block's sum with the sum of the blocks before it.
[[vkk::kernel, vkk::workgroup_size(block)]] void find_starts(vkk::view<int> block_sums) {
  int carried = 0;
  for (int first = 0; first < block_sums.size(); first += block) {
    int i = first + vkk::local_id();
    int own = value_or_zero(block_sums, i);
    int before = carried + vkk::workgroup::exclusive_sum(own);
    if (i < block_sums.size())
      block_sums[i] = before;
    carried = vkk::workgroup::broadcast(before + own, block - 1);
  }
}

[[vkk::kernel, vkk::workgroup_size(block)]] void
scan_blocks(vkk::view<const int> values, vkk::view<const int> block_starts, vkk::view<int> sums) {
  int i = vkk::global_id();
  int within_block = vkk::workgroup::inclusive_sum(value_or_zero(values, i));
  if (i < values.size())
    sums[i] = block_starts[vkk::group_id()] + within_block;
}
