// Every atomic operation, on every type, in buffer and shared memory, under contention.
// ALSO-ON-OPENCL:
// RUN: %python %S/Inputs/atomics.py %s %t %cxx
#include <cstdint>
#include <type_traits>
#include <vkk/kernel.h>

using vkk::scope, vkk::view;

constexpr int cell_count = 10;

/// Returns the values that `fetch_add` and `exchange` took out.
template <scope Scope, class T> vkk::vec<T, 2> contend(view<T> cells, T value) {
  auto cell = [&](int k) { return vkk::atomic_ref<T, Scope>(cells[k]); };
  cell(0).fetch_add(value, std::memory_order_relaxed);
  cell(1).fetch_sub(value, std::memory_order_acq_rel);
  cell(2).fetch_min(value);
  cell(3).fetch_max(value, std::memory_order_release);
  T old = cell(4).load(std::memory_order_acquire);
  while (!cell(4).compare_exchange_weak(old, old + 2 * value, std::memory_order_release,
                                        std::memory_order_acquire)) {
  }
  if constexpr (std::is_integral_v<T>) {
    cell(5) &= value;
    cell(6) |= value;
    cell(7) ^= value;
  }
  return {cell(8)++, cell(9).exchange(value)};
}

/// Row 0 of `cells` is shared by all workgroups. Each of the others goes through shared memory.
template <class T>
[[vkk::kernel]] [[vkk::workgroup_size(32, 1, 1)]] void
operations(view<const T> values, view<T, 2> cells, view<T, 2> taken) {
  int i = vkk::global_id(), me = vkk::local_id();
  auto own = cells[1 + vkk::group_id()];
  auto staged = vkk::shared<T, cell_count>();
  if (me < cell_count)
    vkk::atomic_ref<T, scope::workgroup>{staged[me]} = own[me];
  vkk::barrier();
  auto from_buffer = contend<scope::device>(cells[0], values[i]);
  auto from_shared = contend<scope::workgroup>(staged, values[i]);
  vkk::barrier();
  if (me < cell_count)
    vkk::atomic_ref(own[me]).store(vkk::atomic_ref(staged[me]), std::memory_order_release);
  for (int k = 0; k < 2; ++k) {
    taken(i, k) = from_buffer[k];
    taken(i, 2 + k) = from_shared[k];
  }
}
VKK_EXPORT(on_int32, operations<std::int32_t>);
VKK_EXPORT(on_uint32, operations<std::uint32_t>);
VKK_EXPORT(on_int64, operations<std::int64_t>);
VKK_EXPORT(on_uint64, operations<std::uint64_t>);
VKK_EXPORT(on_float32, operations<float>);
VKK_EXPORT(on_float64, operations<double>);

/// The cells are NaN, 1, NaN, 0 and NaN.
[[vkk::kernel]] void special_values(view<float> cells, view<int> swapped) {
  float nan = cells[0], minus_zero = -cells[3];
  vkk::atomic_ref(cells[1]).fetch_min(nan);
  vkk::atomic_ref(cells[2]).fetch_max(-4);
  swapped[0] = vkk::atomic_ref(cells[3]).compare_exchange_strong(minus_zero, 5);
  swapped[1] = vkk::signbit(minus_zero);
  swapped[2] = vkk::atomic_ref(cells[4]).compare_exchange_strong(nan, 6);
  cells[0] = vkk::atomic_ref(cells[4]) -= 0.5F;
}

/// The workgroup that finishes last adds up what the others wrote with plain stores.
[[vkk::kernel]] [[vkk::workgroup_size(64, 1, 1)]] void
last_finishes(view<const int> values, view<int> parts, int* tickets, int* total) {
  int part = vkk::workgroup::sum(values[vkk::global_id()]);
  int ticket = 0;
  if (vkk::local_id() == 0) {
    parts[vkk::group_id()] = part;
    vkk::fence(std::memory_order_release, scope::device);
    ticket = vkk::atomic_ref(*tickets).fetch_add(1, std::memory_order_relaxed);
  }
  if (vkk::workgroup::broadcast(ticket, 0) != vkk::group_count() - 1)
    return;
  vkk::fence(std::memory_order_acquire, scope::device);
  int rest = 0;
  for (int k = vkk::local_id(); k < parts.size(); k += 64)
    rest += parts[k];
  rest = vkk::workgroup::sum(rest);
  if (vkk::local_id() == 0)
    *total = rest;
}
