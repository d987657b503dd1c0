// `std::atomic_ref` for buffer and shared memory, with a scope.
#pragma once

#include <vkk/common/traits.h>
#include <vkk/kernel/barrier.h>

namespace vkk {

template <class T, scope Scope = scope::device> class atomic_ref {
public:
  using value_type = detail::remove_const<T>;
  using difference_type = value_type;

private:
  static_assert((sizeof(T) == 4 || sizeof(T) == 8) && alignof(T) == sizeof(T) &&
                    __is_trivially_copyable(T),
                "atomic_ref needs a trivially copyable type of 4 or 8 bytes, aligned to its size");

  using operation = builtin::operation;
  using order = std::memory_order;
  using integer_word = detail::conditional<sizeof(T) == 4, unsigned, detail::unsigned_long>;
  using word =
      detail::conditional<detail::one_of<value_type, float, double>, value_type, integer_word>;
  static constexpr order seq_cst = std::memory_order_seq_cst;
  static constexpr bool is_integer = detail::integer<value_type>;
  static constexpr bool is_number = is_integer || detail::one_of<value_type, float, double>;
  static constexpr bool is_unsigned = is_integer && !detail::signed_integer<value_type>;

public:
  static constexpr bool is_always_lock_free = true;
  static constexpr auto required_alignment = sizeof(T);

  explicit atomic_ref(T& object) : object_(&object) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;

  bool is_lock_free() const { return true; }

  value_type load(order ordering = seq_cst) const { return apply<operation::load>(ordering, 0); }
  operator value_type() const { return load(); }

  void store(value_type value, order ordering = seq_cst) const {
    apply<operation::store>(ordering, to_word(value));
  }
  value_type operator=(value_type value) const {
    store(value);
    return value;
  }

  value_type exchange(value_type value, order ordering = seq_cst) const {
    return apply<operation::exchange>(ordering, to_word(value));
  }

  /// Compares bits, so a NaN can match and the two zeros differ.
  bool compare_exchange_strong(value_type& expected, value_type desired,
                               order ordering = seq_cst) const {
    value_type old =
        apply<operation::compare_exchange>(ordering, to_word(desired), to_word(expected));
    if (same_bits(old, expected))
      return true;
    expected = old;
    return false;
  }
  bool compare_exchange_strong(value_type& expected, value_type desired, order success,
                               order failure) const {
    bool needs_both = success == std::memory_order_release && failure != std::memory_order_relaxed;
    order strongest = success < failure ? failure : success;
    return compare_exchange_strong(expected, desired,
                                   needs_both && failure != seq_cst ? std::memory_order_acq_rel
                                                                    : strongest);
  }
  template <class... Order>
  bool compare_exchange_weak(value_type& expected, value_type desired, Order... ordering) const {
    return compare_exchange_strong(expected, desired, ordering...);
  }

  /// Spins. A device need not run the invocation that would end the wait.
  void wait(value_type old, order ordering = seq_cst) const {
    while (same_bits(load(ordering), old)) {
    }
  }
  void notify_one() const {}
  void notify_all() const {}

#define VKK_FETCH(name, condition, op)                                                             \
  value_type fetch_##name(value_type value, order ordering = seq_cst) const                        \
    requires condition                                                                             \
  {                                                                                                \
    return apply<op>(ordering, to_word(value));                                                    \
  }
  VKK_FETCH(add, is_number, operation::add)
  VKK_FETCH(sub, is_number, operation::sub)
  VKK_FETCH(and, is_integer, operation::bit_and)
  VKK_FETCH(or, is_integer, operation::bit_or)
  VKK_FETCH(xor, is_integer, operation::bit_xor)
  // For floating point these two ignore a NaN, as `fmin` and `fmax` do.
  VKK_FETCH(min, is_number, is_unsigned ? operation::unsigned_min : operation::min)
  VKK_FETCH(max, is_number, is_unsigned ? operation::unsigned_max : operation::max)
#undef VKK_FETCH

  // These return the new value. Computing it in `word` lets a signed integer wrap.
  value_type operator+=(value_type value) const {
    return value_type(word(fetch_add(value)) + word(value));
  }
  value_type operator-=(value_type value) const {
    return value_type(word(fetch_sub(value)) - word(value));
  }
  value_type operator&=(value_type value) const { return fetch_and(value) & value; }
  value_type operator|=(value_type value) const { return fetch_or(value) | value; }
  value_type operator^=(value_type value) const { return fetch_xor(value) ^ value; }
  value_type operator++() const { return *this += 1; }
  value_type operator--() const { return *this -= 1; }
  value_type operator++(int) const { return fetch_add(1); }
  value_type operator--(int) const { return fetch_sub(1); }

private:
  static word to_word(value_type value) { return __builtin_bit_cast(word, value); }

  static bool same_bits(value_type a, value_type b) {
    return __builtin_bit_cast(integer_word, a) == __builtin_bit_cast(integer_word, b);
  }

  template <operation Op> value_type apply(order ordering, word value, word expected = 0) const {
    static_assert(Op == operation::load || !__is_same(T, const T), "a const object is read-only");
    auto* address = reinterpret_cast<word*>(const_cast<value_type*>(object_));
    word old =
        builtin::atomic(address, Op, static_cast<builtin::order>(ordering), Scope, value, expected);
    return __builtin_bit_cast(value_type, old);
  }

  T* object_;
};

} // namespace vkk
