// The atomic functions of OpenCL C 1.2, under both of their names, and those of C11.
#pragma once

#include <builtins/lanes.h>

namespace vkk::opencl::library {

using builtin::operation;

/// OpenCL's memory orders have the values of C++'s.
constexpr unsigned relaxed = 0, sequential = 5;

template <operation Op, class T> T update(T *address, T value, T expected, unsigned order) {
  if constexpr (vkkcc::is_integer<T>()) {
    constexpr operation op = T(-1) < T(0)           ? Op
                             : Op == operation::min ? operation::unsigned_min
                             : Op == operation::max ? operation::unsigned_max
                                                    : Op;
    return T(builtin::atomic(reinterpret_cast<bits_of<T> *>(address), op, builtin::order(order),
                             builtin::scope::device, bits_of<T>(value), bits_of<T>(expected)));
  } else {
    return builtin::atomic(address, Op, builtin::order(order), builtin::scope::device, value,
                           expected);
  }
}

#define VKK_BOTH_NAMES(name, parameters, op, ...)                                                  \
  template <class R> R atomic_##name parameters {                                                  \
    return update<operation::op, R>(address, __VA_ARGS__, relaxed);                                \
  }                                                                                                \
  template <class R> R atom_##name parameters {                                                    \
    return update<operation::op, R>(address, __VA_ARGS__, relaxed);                                \
  }
#define VKK_ORDERED(name, op)                                                                      \
  template <class R, class T>                                                                      \
  R name##_explicit(T *address, T value, unsigned order, unsigned = 0) {                           \
    return R(update<operation::op>(address, value, T(), order));                                   \
  }                                                                                                \
  template <class R, class T> R name(T *address, T value) {                                        \
    return name##_explicit<R>(address, value, sequential);                                         \
  }
#define VKK_UPDATE(name, op)                                                                       \
  VKK_BOTH_NAMES(name, (R * address, R value), op, value, 0) VKK_ORDERED(atomic_fetch_##name, op)
VKK_UPDATE(add, add)
VKK_UPDATE(sub, sub)
VKK_UPDATE(min, min)
VKK_UPDATE(max, max)
// In C++ these three words are operators, which a macro cannot paste.
VKK_ORDERED(atomic_fetch_and, bit_and)
VKK_ORDERED(atomic_fetch_or, bit_or)
VKK_ORDERED(atomic_fetch_xor, bit_xor)
#define VKK_BITS(name, op)                                                                         \
  template <class R> R name(R *address, R value) {                                                 \
    return update<operation::op, R>(address, value, 0, relaxed);                                   \
  }
VKK_BITS(atomic_and, bit_and)
VKK_BITS(atomic_or, bit_or)
VKK_BITS(atomic_xor, bit_xor)
VKK_BITS(atom_and, bit_and)
VKK_BITS(atom_or, bit_or)
VKK_BITS(atom_xor, bit_xor)
VKK_BOTH_NAMES(xchg, (R * address, R value), exchange, value, 0)
VKK_BOTH_NAMES(inc, (R * address), add, 1, 0)
VKK_BOTH_NAMES(dec, (R * address), sub, 1, 0)
VKK_BOTH_NAMES(cmpxchg, (R * address, R expected, R value), compare_exchange, value, expected)
VKK_ORDERED(atomic_exchange, exchange)
VKK_ORDERED(atomic_store, store)
#undef VKK_BITS
#undef VKK_UPDATE
#undef VKK_ORDERED
#undef VKK_BOTH_NAMES

template <class R, class T> R atomic_init(T *address, T value) { *address = value; }

template <class R> R atomic_load_explicit(R *address, unsigned order, unsigned = 0) {
  return update<operation::load, R>(address, 0, 0, order);
}
template <class R> R atomic_load(R *address) {
  return atomic_load_explicit<R>(address, sequential);
}

#define VKK_COMPARE_EXCHANGE(name)                                                                 \
  template <class R, class T>                                                                      \
  R name##_explicit(T *address, T *expected, T value, unsigned order, unsigned, unsigned = 0) {    \
    auto wanted = vkkcc::bit_cast<bits_of<T>>(*expected);                                          \
    T found = update<operation::compare_exchange>(address, value, *expected, order);               \
    if (vkkcc::bit_cast<bits_of<T>>(found) == wanted)                                              \
      return true;                                                                                 \
    return *expected = found, false;                                                               \
  }                                                                                                \
  template <class R, class T> R name(T *address, T *expected, T value) {                           \
    return name##_explicit<R>(address, expected, value, sequential, sequential);                   \
  }
VKK_COMPARE_EXCHANGE(atomic_compare_exchange_strong)
VKK_COMPARE_EXCHANGE(atomic_compare_exchange_weak)
#undef VKK_COMPARE_EXCHANGE

template <class R> R atomic_flag_test_and_set_explicit(int *flag, unsigned order, unsigned = 0) {
  return update<operation::exchange>(flag, 1, 0, order) != 0;
}
template <class R> R atomic_flag_test_and_set(int *flag) {
  return atomic_flag_test_and_set_explicit<R>(flag, sequential);
}
template <class R> R atomic_flag_clear_explicit(int *flag, unsigned order, unsigned = 0) {
  update<operation::store>(flag, 0, 0, order);
}
template <class R> R atomic_flag_clear(int *flag) {
  atomic_flag_clear_explicit<R>(flag, sequential);
}

template <class R> R atomic_work_item_fence(unsigned, unsigned order, unsigned) {
  if (order != relaxed)
    builtin::fence(builtin::order(order), builtin::scope::device);
}

} // namespace vkk::opencl::library
