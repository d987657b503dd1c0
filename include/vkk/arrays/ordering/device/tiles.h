// What the passes on a device share. A *tile* is the run of positions that one workgroup takes.
// None of this uses subgroups, so a pass is one module, and combines in the same order on every
// device.
#pragma once

#include <vkk/arrays/dispatch.h>
#include <vkk/arrays/ordering/operand.h>

namespace vkk::detail {

inline constexpr int pass_invocations = 256;

inline int own_invocation() { return static_cast<int>(local_id()); }

template <class Body> void for_each_position(const char* purpose, index_t count, const Body& body) {
  constexpr int tile = 4 * pass_invocations;
  dispatch<pass_invocations>(purpose, parts_for(count, tile), [=] {
    index_t first = group_id() * tile;
    index_t end = lesser(tile, count - first);
    for (index_t offset = local_id(); offset < end; offset += pass_invocations)
      body(first + offset);
  });
}

/// A value in whole words, since smaller stores to shared memory are slow.
template <class T> struct in_words {
  static constexpr int count = (sizeof(T) + 3) / 4;
  unsigned words[count];

  in_words() = default;
  in_words(const T& value) : words{} {
    __builtin_memcpy(words, static_cast<const void*>(&value), sizeof(T));
  }
  T get() const {
    struct {
      unsigned char bytes[sizeof(T)];
    } copy;
    __builtin_memcpy(copy.bytes, words, sizeof(T));
    return __builtin_bit_cast(T, copy);
  }
};

/// Calls `receive(item, element)` with the elements `start + item * Step` of the tile at `first`.
/// Past the tile's `count` elements it gives the operand's first, so that no load has to wait for a
/// branch.
template <int Items, int Step = pass_invocations>
void read_tile(const auto& operand, index_t first, int count, int start, const auto& receive) {
  auto index = operand.shape.locate(first + lesser(start, count - 1));
  auto step = operand.shape.locate(Step);
  VKK_UNROLL
  for (int item = 0; item < Items; ++item) {
    receive(item, operand.at(index.or_zeros_unless(item * Step < count - start)));
    index = operand.shape.add(index, step);
  }
}

/// Element k of the result combines the values of the invocations from k's `first` up to k. There
/// must be a barrier between its last use and the next call. `Invocations` is a power of 4.
template <int Invocations, class T>
view<const in_words<T>> scan_invocations(const auto& combine, T value, int first) {
  auto slots = shared<in_words<T>, 2, Invocations>();
  constexpr int rounds = __builtin_ctz(Invocations) / 2;
  int own = own_invocation();
  VKK_UNROLL
  for (int round = 0; round < rounds; ++round) {
    slots(round & 1, own) = value;
    barrier();
    VKK_UNROLL
    for (int back = 1; back < 4; ++back)
      if (int other = own - (back << 2 * round); other >= first)
        value = combine(slots(round & 1, other).get(), value);
  }
  slots(rounds & 1, own) = value;
  barrier();
  return slots[rounds & 1];
}

} // namespace vkk::detail
