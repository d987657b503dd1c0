// Counts how often each byte value occurs. A workgroup counts in shared memory, where atomics are
// cheap, and adds its counts to the result once. The range is any multiple of 256.
//
//   vkkc histogram.cpp -o histogram.vkk
//   vkkc-run histogram.vkk histogram --global 1024 'bytes=[1,3,3]' counts=zeros:256 --print counts
#include <cstdint>
#include <vkk/kernel.h>

constexpr int bins = 256;

[[vkk::kernel, vkk::workgroup_size(bins)]] void histogram(vkk::view<const std::uint8_t> bytes,
                                                          vkk::view<unsigned> counts) {
  auto own_counts = vkk::shared<unsigned, bins>();
  int bin = vkk::local_id();
  own_counts[bin] = 0;
  vkk::barrier();

  for (int i = vkk::global_id(); i < bytes.size(); i += vkk::global_size()) {
    vkk::atomic_ref<unsigned, vkk::scope::workgroup> count(own_counts[bytes[i]]);
    count.fetch_add(1, std::memory_order_relaxed);
  }
  vkk::barrier();

  vkk::atomic_ref<unsigned>(counts[bin]).fetch_add(own_counts[bin], std::memory_order_relaxed);
}
