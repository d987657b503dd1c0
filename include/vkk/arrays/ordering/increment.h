// Sums of integers that many invocations add to.
#pragma once

#include <vkk/kernel.h>

namespace vkk::detail {

/// An integer to add at a position. It is dropped if the position is negative.
template <class Word> struct increment {
  index_t position;
  Word amount;
};

/// A sum of 64 bits takes its words one after the other, so it needs no atomics of that size. It is
/// right once every addition has ended, whatever their order.
template <scope Scope, class T> void add_atomically(T& total, word_for<T> amount) {
#ifdef __VKKC__
  auto add = [&](int word, unsigned term) {
    return atomic_ref<unsigned, Scope>(reinterpret_cast<unsigned*>(&total)[word])
        .fetch_add(term, std::memory_order_relaxed);
  };
  auto low = static_cast<unsigned>(amount);
  [[maybe_unused]] unsigned old = add(0, low);
  if constexpr (sizeof(T) == 8)
    if (unsigned high = static_cast<unsigned>(amount >> 32) + (old > ~low); high != 0)
      add(1, high);
#else
  total = static_cast<T>(static_cast<word_for<T>>(total) + amount);
#endif
}

} // namespace vkk::detail
