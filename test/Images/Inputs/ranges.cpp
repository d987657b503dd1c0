// Kernels that depend on their range in each way that a kernel can.
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::kernel]] void count_above(int least, const int* values, int* count, int* kept) {
  if (int value = values[global_id()]; value > least)
    kept[atomic_ref(*count).fetch_add(1)] = value;
}

[[vkk::kernel]] void increment(int* values) { ++values[global_id()]; }

[[vkk::kernel]] void mark(view<int, 3> marks) {
  marks(global_id(2), global_id(1), global_id(0)) +=
      int(10000 * global_size(2) + 100 * global_size(1) + global_size(0));
}

[[vkk::kernel]] void divide(const unsigned* values, unsigned* quotients) {
  quotients[global_id()] = values[global_id()] / unsigned(global_size());
}

struct Filling {
  int words[30];
};

/// Its push constants are full, so the range travels in the spill region.
[[vkk::kernel]] void spill(Filling filling, int* to) {
  assert(filling.words[0] >= 0);
  to[global_id()] = filling.words[29] + int(global_size());
}

[[vkk::kernel, vkk::workgroup_size(4)]] void sum_groups(const int* values, int* sums) {
  sums[group_id()] = workgroup::sum(values[global_id()]) + 1000 * int(group_count());
}
