// Unlike their kin in examples/, these take any workgroup size and load 16 bytes at a time.
#include <vkk/kernel.h>

#include <cstdint>

using vkk::view;
using float4 = vkk::vec<float, 4>;
using uint4 = vkk::vec<unsigned, 4>;
using byte16 = vkk::vec<std::uint8_t, 16>;

template <class T> static void publish_sum(T own, view<T> parts) {
  T total = vkk::workgroup::sum(own);
  if (vkk::local_id() == 0)
    parts[vkk::group_id()] = total;
}

[[vkk::kernel]] void sum_parts(view<const float4> values, view<float> parts) {
  float4 own(0.0f);
  for (int i = vkk::global_id(); i < values.size(); i += vkk::global_size())
    own += values[i];
  publish_sum(vkk::sum(own), parts);
}

[[vkk::kernel]] void dot_parts(view<const float4> a, view<const float4> b, view<float> parts) {
  float4 own(0.0f);
  for (int i = vkk::global_id(); i < a.size(); i += vkk::global_size())
    own += a[i] * b[i];
  publish_sum(vkk::sum(own), parts);
}

[[vkk::kernel]] void clear_counts(view<unsigned> counts) { counts[vkk::global_id()] = 0; }

[[vkk::kernel]] void histogram(view<const byte16> bytes, view<unsigned> counts) {
  constexpr int bins = 256;
  auto own = vkk::shared<unsigned, bins>();
  for (int bin = vkk::local_id(); bin < bins; bin += vkk::local_size())
    own[bin] = 0;
  vkk::barrier();
  for (int i = vkk::global_id(); i < bytes.size(); i += vkk::global_size()) {
    byte16 loaded = bytes[i];
    for (int k = 0; k < loaded.size(); ++k)
      vkk::atomic_ref<unsigned, vkk::scope::workgroup>(own[loaded[k]])
          .fetch_add(1, std::memory_order_relaxed);
  }
  vkk::barrier();
  for (int bin = vkk::local_id(); bin < bins; bin += vkk::local_size())
    vkk::atomic_ref<unsigned>(counts[bin]).fetch_add(own[bin], std::memory_order_relaxed);
}

// A prefix sum in two passes. A workgroup has a chunk of `length` vectors, a multiple of its size.

[[vkk::kernel]] void sum_chunks(int length, view<const uint4> values, view<unsigned> totals) {
  unsigned own = 0;
  for (int k = vkk::local_id(); k < length; k += vkk::local_size())
    own += vkk::sum(values[vkk::group_id() * length + k]);
  publish_sum(own, totals);
}

[[vkk::kernel]] void scan_chunks(int length, view<const uint4> values, view<const unsigned> totals,
                                 view<uint4> sums) {
  unsigned earlier = 0;
  for (int chunk = vkk::local_id(); chunk < vkk::group_id(); chunk += vkk::local_size())
    earlier += totals[chunk];
  unsigned carried = vkk::workgroup::sum(earlier);

  for (int first = 0; first < length; first += vkk::local_size()) {
    int i = vkk::group_id() * length + first + vkk::local_id();
    uint4 own = values[i];
    own.y += own.x;
    own.z += own.y;
    own.w += own.z;
    own += carried + vkk::workgroup::exclusive_sum(own.w);
    sums[i] = own;
    carried = vkk::workgroup::broadcast(own.w, vkk::local_size() - 1);
  }
}
