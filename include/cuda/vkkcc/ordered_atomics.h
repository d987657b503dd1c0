// The `__nv_atomic` functions, which take an order of memory. Each has the scope of the device.
#pragma once

#include <vkkcc/atomics.h>
#include <vkkcc/memory_intrinsics.h>

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

#define VKKCC_ORDERED(name, signed_op, unsigned_op)                                                \
  template <class T>                                                                               \
  VKKCC_DEVICE T name(T* address, typename vkkcc::just<T>::type value, int order, int = 0) {       \
    using vkk::builtin::operation;                                                                 \
    return vkkcc::atomic<(T(-1) < T(0) ? operation::signed_op : operation::unsigned_op)>(          \
        address, value, T(), order);                                                               \
  }
#define VKKCC_UPDATE(name, fetching_name, signed_op, unsigned_op)                                  \
  VKKCC_ORDERED(name, signed_op, unsigned_op) VKKCC_ORDERED(fetching_name, signed_op, unsigned_op)
VKKCC_UPDATE(__nv_atomic_add, __nv_atomic_fetch_add, add, add)
VKKCC_UPDATE(__nv_atomic_sub, __nv_atomic_fetch_sub, sub, sub)
VKKCC_UPDATE(__nv_atomic_and, __nv_atomic_fetch_and, bit_and, bit_and)
VKKCC_UPDATE(__nv_atomic_or, __nv_atomic_fetch_or, bit_or, bit_or)
VKKCC_UPDATE(__nv_atomic_xor, __nv_atomic_fetch_xor, bit_xor, bit_xor)
VKKCC_UPDATE(__nv_atomic_min, __nv_atomic_fetch_min, min, unsigned_min)
VKKCC_UPDATE(__nv_atomic_max, __nv_atomic_fetch_max, max, unsigned_max)
VKKCC_ORDERED(__nv_atomic_exchange_n, exchange, exchange)
VKKCC_ORDERED(__nv_atomic_store_n, store, store)
#undef VKKCC_UPDATE
#undef VKKCC_ORDERED

template <class T> VKKCC_DEVICE T __nv_atomic_load_n(const T* address, int order, int = 0) {
  return vkkcc::atomic<vkk::builtin::operation::load>(const_cast<T*>(address), T(), T(), order);
}

template <class T>
VKKCC_DEVICE bool __nv_atomic_compare_exchange_n(T* address, T* expected,
                                                 typename vkkcc::just<T>::type value, bool,
                                                 int order, int, int = 0) {
  using Bits = typename vkkcc::unsigned_of<sizeof(T)>::type;
  T found =
      vkkcc::atomic<vkk::builtin::operation::compare_exchange>(address, value, *expected, order);
  if (vkkcc::bit_cast<Bits>(found) == vkkcc::bit_cast<Bits>(*expected))
    return true;
  return *expected = found, false;
}

// These take their values through pointers.
template <class T>
VKKCC_DEVICE void __nv_atomic_load(const T* address, T* old, int order, int = 0) {
  *old = __nv_atomic_load_n(address, order);
}
template <class T> VKKCC_DEVICE void __nv_atomic_store(T* address, T* value, int order, int = 0) {
  __nv_atomic_store_n(address, *value, order);
}
template <class T>
VKKCC_DEVICE void __nv_atomic_exchange(T* address, T* value, T* old, int order, int = 0) {
  *old = __nv_atomic_exchange_n(address, *value, order);
}
template <class T>
VKKCC_DEVICE bool __nv_atomic_compare_exchange(T* address, T* expected, T* value, bool is_weak,
                                               int order, int on_failure, int = 0) {
  return __nv_atomic_compare_exchange_n(address, expected, *value, is_weak, order, on_failure);
}

VKKCC_DEVICE void __nv_atomic_thread_fence(int order, int = 0) {
  if (order != __NV_ATOMIC_RELAXED)
    vkk::builtin::fence(vkk::builtin::order(order), vkk::builtin::scope::device);
}
