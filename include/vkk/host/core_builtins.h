// Ids, barriers, shared memory, faults and atomics on the host.
#pragma once

#include <vkk/common/traits.h>
#include <vkk/host/scheduler.h>
#include <vkk/kernel/builtin_codes.h>

#include <cstdio>

namespace vkk::host::detail {

/// `T` is an unsigned integer, a float or a double.
template <class T> T combine(builtin::operation op, T a, T b) {
  using enum builtin::operation;
  switch (op) {
  case add: return a + b;
  case sub: return a - b;
  case mul: return a * b;
  case exchange:
  case store: return b;
  default: break;
  }
  if constexpr (std::is_integral_v<T>) {
    using signed_type = std::make_signed_t<T>;
    switch (op) {
    case min: return signed_type(b) < signed_type(a) ? b : a;
    case max: return signed_type(a) < signed_type(b) ? b : a;
    case unsigned_min: return b < a ? b : a;
    case unsigned_max: return a < b ? b : a;
    case bit_and: return a & b;
    case bit_or: return a | b;
    case bit_xor: return a ^ b;
    default: return a;
    }
  } else {
    switch (op) {
    case div: return a / b;
    case min: return b < a || __builtin_isnan(a) ? b : a;
    case max: return a < b || __builtin_isnan(a) ? b : a;
    default: return a;
    }
  }
}

} // namespace vkk::host::detail

namespace vkk::builtin {

inline index_t id(id_kind kind, int axis) {
  auto& launch = host::detail::scheduler::current();
  bool exists = axis >= 0 && axis < 3;
  switch (kind) {
  case id_kind::global_id: return exists ? launch.running().global_id[axis] : 0;
  case id_kind::global_size: return exists ? launch.global.along[axis] : 1;
  case id_kind::local_id: return exists ? launch.running().local_id[axis] : 0;
  case id_kind::local_size: return exists ? launch.local.along[axis] : 1;
  case id_kind::group_id: return exists ? launch.group[axis] : 0;
  case id_kind::group_count: return exists ? launch.group_count(axis) : 1;
  case id_kind::subgroup_size: return launch.subgroup_size;
  case id_kind::subgroup_lane: return launch.local_index() % launch.subgroup_size;
  case id_kind::subgroup_id: return launch.local_index() / launch.subgroup_size;
  case id_kind::subgroup_count: return (launch.workgroup_size() - 1) / launch.subgroup_size + 1;
  }
  return 0;
}

inline void barrier() {
  host::detail::scheduler::current().wait(host::detail::invocation::status::at_barrier);
}

inline void subgroup_barrier() {
  host::detail::scheduler::current().wait(host::detail::invocation::status::at_subgroup_barrier);
}

/// A launch runs on one thread, so its accesses are in order already.
inline void fence(order /*ordering*/, scope /*reach*/) {}

inline void* shared_memory(unsigned bytes, unsigned alignment) {
  auto& launch = host::detail::scheduler::current();
  const auto& caller = launch.running();
  return launch.arrays.find_or_add(caller.site, caller.array_tag, bytes, alignment);
}

/// Views also work outside a launch, where a fault is thrown at once.
[[noreturn]] inline void fault(const char* message) {
  if (host::detail::scheduler::active)
    host::detail::scheduler::active->fail(message);
  throw host::fault(message, {0, 0, 0});
}

inline void use_only(void* /*elements*/, int count, int capacity, unsigned /*element_bytes*/) {
  if (count >= 0 && count <= capacity)
    return;
  // Not a std::string: `fault` leaves this frame without unwinding it.
  char message[96];
  std::snprintf(message, sizeof message, "an array of at most %d elements cannot have %d", capacity,
                count);
  fault(message);
}

inline void check_index(detail::signed_long index, detail::signed_long extent) {
  if (index >= 0 && index < extent)
    return;
  char message[96];
  std::snprintf(message, sizeof message, "index %lld is out of bounds for extent %lld",
                static_cast<long long>(index), static_cast<long long>(extent));
  fault(message);
}

template <class T>
T atomic(T* address, operation op, order /*ordering*/, scope /*reach*/, T value, T expected) {
  // Bytes, because the object may be any type of this size.
  T old;
  std::memcpy(&old, address, sizeof(T));
  T updated = host::detail::combine(op, old, value);
  if (op == operation::compare_exchange && std::memcmp(&old, &expected, sizeof(T)) == 0)
    updated = value;
  auto* launch = host::detail::scheduler::active;
  if (std::memcmp(&old, &updated, sizeof(T)) != 0)
    std::memcpy(address, &updated, sizeof(T));
  else if (launch && ++launch->running().polls % 64 == 0) // It may be waiting for another.
    launch->wait(host::detail::invocation::status::runnable);
  return old;
}

inline int dot4(unsigned a, unsigned b, bool a_is_signed, bool b_is_signed) {
  auto byte = [](unsigned word, bool is_signed) {
    return is_signed ? int(static_cast<signed char>(word)) : int(word & 0xff);
  };
  int total = 0;
  for (int shift = 0; shift < 32; shift += 8)
    total += byte(a >> shift, a_is_signed) * byte(b >> shift, b_is_signed);
  return total;
}

} // namespace vkk::builtin
