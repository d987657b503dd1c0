// Sorts short rows, or pieces of long ones, in shared memory. Each piece is padded to a power of
// two, and a tile holds as many as fit. A round merges neighbouring runs: each key finds its place
// by a binary search in the other run.
#pragma once

#include <vkk/arrays/ordering/device/tiles.h>

namespace vkk::detail {

template <class Order, class Operand, class Emit> struct piece_sort {
  using T = typename Operand::value_type;
  using key = decltype(Order::key(some<T>()));
  static constexpr int items = largest_piece / pass_invocations;

  Operand operand;
  Emit emit;
  index_t length;
  index_t piece;
  index_t kept;
  index_t pieces_in_row;
  index_t pieces;
  int padded_bits;
  int kept_bits;

  void sort_tile(index_t tile) const {
    auto keys = shared<in_words<key>, largest_piece>();
    auto origins = shared<int, largest_piece>();
    int own = own_invocation();
    in_words<T> values[items];
    VKK_UNROLL
    for (int item = 0; item < items; ++item) {
      int slot = item * pass_invocations + own;
      place at = place_of(tile, slot);
      T value = operand[at.exists ? at.row * length + at.column : 0];
      values[item] = value;
      // The sort is stable, so padding stays behind the largest keys too.
      keys[slot] = at.exists ? Order::key(value) : ~key(0);
      origins[slot] = slot;
    }
    barrier();
    for (int width = 1; width < 1 << padded_bits; width *= 2)
      merge_runs(keys, origins, width, lesser(width, 1 << kept_bits));

    // A key does not tell the sign of a zero or the bits of a NaN.
    view<in_words<T>> unsorted(reinterpret_cast<in_words<T>*>(keys.data()), largest_piece);
    VKK_UNROLL
    for (int item = 0; item < items; ++item)
      unsorted[item * pass_invocations + own] = values[item];
    barrier();
#pragma nounroll
    for (int slot = own; slot < largest_piece; slot += pass_invocations)
      if ((slot & ((1 << padded_bits) - 1)) < kept)
        if (place at = place_of(tile, slot); at.exists)
          emit(at.row, at.column, unsorted[origins[slot]].get(),
               at.column + (origins[slot] - slot));
  }

private:
  struct place {
    index_t row;
    index_t column;
    bool exists;
  };

  place place_of(index_t tile, int slot) const {
    using count = word_for<index_t>;
    count number = count(tile) * (largest_piece >> padded_bits) + (slot >> padded_bits);
    auto row = static_cast<index_t>(number / count(pieces_in_row));
    auto start = static_cast<index_t>(number % count(pieces_in_row)) * piece;
    int offset = slot & ((1 << padded_bits) - 1);
    bool exists = number < count(pieces) && offset < lesser(piece, length - start);
    return {row, exists ? start + offset : 0, exists};
  }

  /// Only the first `live` keys of each run take part, and the rest of a merged run is unspecified.
  static void merge_runs(view<in_words<key>> keys, view<int> origins, int width, int live) {
    auto slot = [](int item) { return item * pass_invocations + own_invocation(); };
    auto is_live = [=](int item) { return (slot(item) & (width - 1)) < live; };
    auto other_run = [=](int item) { return (slot(item) ^ width) & -width; };
    // A key goes after the other run's keys up to `limit`: its own value in the second run, and one
    // less in the first.
    auto is_first = [=](int item) { return key((slot(item) & width) == 0); };
    key limit[items] = {};
    int found[items] = {}, origin[items] = {};
    // If an invocation's first key is not live, none is.
    if (is_live(0)) {
      VKK_UNROLL
      for (int item = 0; item < items; ++item) {
        limit[item] = keys[slot(item)].get() - is_first(item);
        found[item] = other_run(item);
      }
      // The steps are half the length, a quarter and so on, and then 1 again.
      for (int left = live; left > 0; left >>= 1) {
        int step = (left + 1) >> 1;
        VKK_UNROLL
        for (int item = 0; item < items; ++item)
          found[item] += keys[found[item] + step - 1].get() <= limit[item] ? step : 0;
      }
      VKK_UNROLL
      for (int item = 0; item < items; ++item)
        origin[item] = origins[slot(item)];
    }
    barrier();
    VKK_UNROLL
    for (int item = 0; item < items; ++item) {
      if (is_live(item)) {
        key mine = limit[item] + is_first(item);
        int passed = found[item] - other_run(item);
        // The limit of a key of 0 has wrapped around.
        int merged = (slot(item) & ~width) + (limit[item] > mine ? 0 : passed);
        keys[merged] = mine;
        origins[merged] = origin[item];
      }
    }
    barrier();
  }
};

template <class Order, class Operand, class Emit>
void sort_pieces(const Operand& operand, index_t length, index_t piece, index_t kept,
                 const Emit& emit) {
  index_t pieces_in_row = parts_for(length, piece);
  index_t pieces = parts_for(operand.size(), length) * pieces_in_row;
  auto bits_for = [](index_t count) {
    return [&]<int... Bit>(sequence<int, Bit...>) {
      return ((count > 1 << Bit ? 1 : 0) + ...);
    }(indices<__builtin_ctz(largest_piece)>());
  };
  int padded_bits = bits_for(piece);
  piece_sort<Order, Operand, Emit> pass{operand,       emit,   length,      piece,         kept,
                                        pieces_in_row, pieces, padded_bits, bits_for(kept)};
  dispatch<pass_invocations>("sorts up to 2,048 elements at a time in shared memory",
                             parts_for(pieces, largest_piece >> padded_bits),
                             [=] { pass.sort_tile(group_id()); });
}

} // namespace vkk::detail
