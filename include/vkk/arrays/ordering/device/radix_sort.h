// Sorts long rows by one byte of the key at a time, from the lowest. For each byte, one step counts
// the *digits* in each tile, a scan turns the counts into places, and another step moves the
// elements there. That step first orders its tile in shared memory, so that it writes runs.
#pragma once

#include <vkk/arrays/ordering/device/merge_sort.h>
#include <vkk/arrays/ordering/device/row_scan.h>

namespace vkk::detail {

struct add_counts {
  template <class Count> Count operator()(Count a, Count b) const { return a + b; }
};

/// Where a workgroup's tile is.
struct radix_tile {
  static constexpr int digits = pass_invocations;
  /// Odd, so that invocations with runs of slots use different banks.
  static constexpr int items = 11;
  static constexpr int capacity = items * pass_invocations;

  index_t row;
  index_t column;
  index_t first;
  int count;
  index_t counter; ///< For the digit that has this invocation's number.

  radix_tile(index_t length, index_t tiles_in_row) : row(group_id() / tiles_in_row) {
    index_t number = group_id() % tiles_in_row;
    column = number * capacity;
    first = row * length + column;
    count = lesser(capacity, length - column);
    counter = (row * digits + local_id()) * tiles_in_row + number;
  }

  static int slot(int item) { return item * pass_invocations + own_invocation(); }
  bool has(int item) const { return item * pass_invocations < count - own_invocation(); }
  /// A position that can be read, also for a slot past the end.
  index_t position(int item) const {
    return first + (count - 1) +
           lesser(own_invocation() - (count - 1) + item * pass_invocations, 0);
  }
};

/// Orders a tile's *entries*, each of which holds an element's digit and its slot.
struct digit_order {
  static constexpr int items = radix_tile::items;
  static constexpr int slot_bits = 12;

  static unsigned entry(unsigned digit, int slot) { return digit << slot_bits | slot; }
  static int digit_of(unsigned entry) { return static_cast<int>(entry >> slot_bits); }
  static int slot_of(unsigned entry) { return static_cast<int>(entry & ((1 << slot_bits) - 1)); }

  static void sort(view<unsigned> entries) {
#pragma nounroll
    for (int shift = slot_bits; shift < slot_bits + 8; shift += 4)
      sort_by_four_bits(entries, shift);
  }

  /// How many of the sorted entries have at most this digit.
  static int count_up_to(view<const unsigned> entries, int digit) {
    int found = 0;
    VKK_UNROLL
    for (int step = 1 << (slot_bits - 1); step > 0; step /= 2)
      if (found + step <= radix_tile::capacity && digit_of(entries[found + step - 1]) <= digit)
        found += step;
    return found;
  }

private:
  /// Leaves a gap after every 32 slots, so that invocations with runs of 8 use different banks.
  static constexpr int spread(int slot) { return slot + (slot >> 5); }

  /// Each invocation counts the 16 values in its own run of entries, and a scan over all those
  /// counters gives each its first rank. A word has the counters of two values that differ by 8.
  static void sort_by_four_bits(view<unsigned> entries, int shift) {
    constexpr int words = 8, pitch = spread(pass_invocations);
    auto counters = shared<unsigned, words * pitch>();
    int own = own_invocation();
    auto count = [&](unsigned entry) {
      unsigned& word = counters[(entry >> shift & 7) * pitch + spread(own)];
      unsigned half = entry >> (shift - 1) & 16;
      return atomic_ref<unsigned, scope::workgroup>(word).fetch_add(1U << half,
                                                                    std::memory_order_relaxed) >>
                 half &
             0xffff;
    };
    unsigned mine[items];
    auto read_entries = [&] {
      VKK_UNROLL
      for (int item = 0; item < items; ++item)
        mine[item] = entries[own * items + item];
    };
    VKK_UNROLL
    for (int word = 0; word < words; ++word)
      counters[word * pitch + spread(own)] = 0;
    read_entries();
    VKK_UNROLL
    for (int item = 0; item < items; ++item)
      count(mine[item]);
    barrier();

    unsigned before[words], total = 0;
    VKK_UNROLL
    for (int word = 0; word < words; ++word) {
      before[word] = total;
      total += counters[spread(own * words) + word];
    }
    auto scanned = scan_invocations<pass_invocations>(add_counts(), total, 0);
    unsigned start = scanned[own].get() - total + (scanned[pass_invocations - 1].get() << 16);
    VKK_UNROLL
    for (int word = 0; word < words; ++word)
      counters[spread(own * words) + word] = start + before[word];
    barrier();

    // Read again, so that nothing made from them takes registers during the scan.
    read_entries();
    unsigned ranks[items];
    VKK_UNROLL
    for (int item = 0; item < items; ++item)
      ranks[item] = count(mine[item]);
    barrier();
    VKK_UNROLL
    for (int item = 0; item < items; ++item)
      entries[ranks[item]] = mine[item];
    barrier();
  }
};

/// Two temporaries, of which each byte's turn reads the one that the turn before wrote.
template <class T> struct alternating {
  T* even;
  T* odd;

  explicit alternating(index_t size)
      : even(vkk::empty<T>(size).data()), odd(vkk::empty<T>(size).data()) {}
  T* of(int byte) const { return (byte & 1) == 0 ? even : odd; }
};

/// One byte's turn.
template <class Order, class T> struct radix_pass {
  static constexpr int items = radix_tile::items;

  index_t length;
  index_t tiles_in_row;
  int byte;
  alternating<T> values;
  alternating<index_t> columns; ///< Where the values were at first. Not yet written for byte 0.

  /// For byte 0 it also copies the operand to `values`.
  void count_digits(const auto& operand, index_t* counts) const {
    radix_tile tile(length, tiles_in_row);
    auto histogram = shared<unsigned, radix_tile::digits>();
    histogram[local_id()] = 0;
    in_words<T> mine[items];
    if (byte == 0) {
      read_tile<items>(operand, tile.first, tile.count, own_invocation(),
                       [&](int item, const T& value) { mine[item] = value; });
      VKK_UNROLL
      for (int item = 0; item < items; ++item)
        if (tile.has(item))
          values.of(byte)[tile.first + tile.slot(item)] = mine[item].get();
    } else {
      load(tile, mine);
    }
    barrier();
    VKK_UNROLL
    for (int item = 0; item < items; ++item)
      if (tile.has(item))
        atomic_ref<unsigned, scope::workgroup>(histogram[digit_of(mine[item])])
            .fetch_add(1, std::memory_order_relaxed);
    barrier();
    counts[tile.counter] = static_cast<index_t>(histogram[local_id()]);
  }

  /// `ends` has the scanned counts. Calls `with_results(for_each)`, where `for_each(emit)` calls
  /// `emit(row, rank, value, old column)` for this invocation's share of the tile.
  void move_elements(const index_t* ends, const auto& with_results) const {
    radix_tile tile(length, tiles_in_row);
    auto staged = shared<unsigned, radix_tile::capacity>();
    auto offsets = shared<index_t, radix_tile::digits>();
    int own = own_invocation();
    index_t end = ends[tile.counter];
    in_words<T> mine[items];
    load(tile, mine);
    VKK_UNROLL
    for (int item = 0; item < items; ++item) {
      unsigned digit = tile.has(item) ? digit_of(mine[item]) : radix_tile::digits - 1;
      staged[tile.slot(item)] = digit_order::entry(digit, tile.slot(item));
    }
    barrier();
    digit_order::sort(staged);

    offsets[own] = end - lesser(digit_order::count_up_to(staged, own), tile.count);
    unsigned entries[items];
    in_words<index_t> old_columns[items] = {};
    VKK_UNROLL
    for (int item = 0; item < items; ++item) {
      entries[item] = staged[tile.slot(item)];
      if constexpr (Order::keeps_columns)
        old_columns[item] =
            byte == 0 ? tile.column + tile.slot(item) : columns.of(byte)[tile.position(item)];
    }
    // Reading them again from the cache costs less than the registers that would hold them.
    load(tile, mine);
    permute(mine, entries, staged);
    if constexpr (Order::keeps_columns)
      permute(old_columns, entries, staged);
    with_results([&](const auto& emit) {
      VKK_UNROLL
      for (int item = 0; item < items; ++item)
        if (tile.has(item))
          emit(tile.row, offsets[digit_order::digit_of(entries[item])] + tile.slot(item),
               mine[item].get(), old_columns[item].get());
    });
  }

  /// Stores a result for the next byte.
  void keep(index_t row, index_t rank, const T& value, index_t column) const {
    values.of(byte + 1)[row * length + rank] = value;
    if constexpr (Order::keeps_columns)
      columns.of(byte + 1)[row * length + rank] = column;
  }

private:
  unsigned digit_of(const in_words<T>& value) const {
    return static_cast<unsigned>(Order::key(value.get()) >> 8 * byte) & 255;
  }

  void load(const radix_tile& tile, in_words<T> (&mine)[items]) const {
    VKK_UNROLL
    for (int item = 0; item < items; ++item)
      mine[item] = values.of(byte)[tile.position(item)];
  }

  /// Gives each slot the value of the slot that its entry names.
  template <class Value>
  static void permute(Value (&mine)[items], const unsigned (&entries)[items],
                      view<unsigned> staged) {
    VKK_UNROLL
    for (int word = 0; word < Value::count; ++word) {
      barrier();
      VKK_UNROLL
      for (int item = 0; item < items; ++item)
        staged[radix_tile::slot(item)] = mine[item].words[word];
      barrier();
      VKK_UNROLL
      for (int item = 0; item < items; ++item)
        mine[item].words[word] = staged[digit_order::slot_of(entries[item])];
    }
  }
};

template <class Order, class Operand, class Emit>
void radix_sort_rows(const Operand& operand, index_t length, int key_bytes, const Emit& emit) {
  using T = typename Operand::value_type;
  index_t size = operand.size(), tiles_in_row = parts_for(length, radix_tile::capacity);
  index_t tiles = parts_for(size, length) * tiles_in_row;
  alternating<T> values(size);
  alternating<index_t> columns(Order::keeps_columns ? size : 0);
  auto counts = vkk::empty<index_t>(tiles * radix_tile::digits);
  auto ends = vkk::empty<index_t>(tiles * radix_tile::digits);
#pragma nounroll
  for (int byte = 0; byte < key_bytes; ++byte) {
    radix_pass<Order, T> pass{length, tiles_in_row, byte, values, columns};
    dispatch<pass_invocations>("counts one byte of the keys to be sorted", tiles,
                               [=] { pass.count_digits(operand, counts.data()); });
    scan_rows(add_counts(), operand_of(counts), tiles_in_row * radix_tile::digits,
              store_at_position<index_t>{ends.data()});
    dispatch<pass_invocations>("orders the elements by that byte", tiles, [=] {
      pass.move_elements(ends.data(), [&](const auto& for_each) {
        if (pass.byte + 1 < key_bytes)
          for_each([&](const auto&... result) { pass.keep(result...); });
        else
          for_each(emit);
      });
    });
  }
}

template <class Order>
void sort_rows(const auto& operand, index_t length, int key_bytes, const auto& emit) {
  if (length <= largest_piece)
    sort_pieces<Order>(operand, length, length, length, emit);
  else
    radix_sort_rows<Order>(operand, length, key_bytes, emit);
}

} // namespace vkk::detail
