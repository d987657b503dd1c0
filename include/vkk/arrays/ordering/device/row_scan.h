// Scans rows of any length in one pass over memory.
//
// A tile holds whole rows if they nearly fill it. Otherwise tiles are *chained*: each publishes the
// total of its last row's elements, and combines what earlier tiles published into its *carry*.
// Tiles form blocks, and blocks form chapters. The last tile of a block publishes the block's
// total, and the last of a chapter that of the whole row so far. So a carry takes at most one value
// for each invocation. Which values those are depends on the shape alone, and so the rounding does
// too.
//
// Vulkan does not promise that an earlier workgroup makes progress. So a workgroup polls only a few
// times, and then computes and publishes the missing value itself, with the same code.
#pragma once

#include <vkk/arrays/ordering/device/tiles.h>

namespace vkk::detail {

/// What tiles publish. Each word has 16 bits of a value and a mark, so no fence is needed.
template <class T> struct published_totals {
  static constexpr int halves = (sizeof(T) + 1) / 2;
  /// Hundreds of workgroups poll the latest tiles, and would queue for a cache line that those
  /// shared.
  static constexpr int pitch = (halves + 31) / 32 * 32;
  static constexpr unsigned mark = 1 << 16;
  static constexpr int patience = 64;
  unsigned* words;

  void publish(index_t tile, const in_words<T>& total) const {
    VKK_UNROLL
    for (int half = 0; half < halves; ++half)
      word(tile, half)
          .store(mark | (total.words[half / 2] >> half % 2 * 16 & 0xffff),
                 std::memory_order_relaxed);
  }

  /// False, and leaves `total` as it is, if the value does not come in time.
  bool await(index_t tile, in_words<T>& total) const {
    unsigned marks = 0;
    in_words<T> value;
#pragma nounroll
    for (int poll = 0; poll < patience && marks == 0; ++poll) {
      marks = mark;
      value = {};
      VKK_UNROLL
      for (int half = 0; half < halves; ++half) {
        unsigned seen = word(tile, half).load(std::memory_order_relaxed);
        marks &= seen;
        value.words[half / 2] |= (seen & 0xffff) << half % 2 * 16;
      }
    }
    total = marks != 0 ? value : total;
    return marks != 0;
  }

private:
  atomic_ref<unsigned> word(index_t tile, int half) const {
    return atomic_ref(words[tile * pitch + half]);
  }
};

template <class Combine, class Operand, class Emit> struct row_scan {
  using T = typename Operand::value_type;
  using slot = in_words<T>;
  static_assert(sizeof(T) <= 256, "the elements of a scan may have at most 256 bytes");
  static constexpr int invocations = sizeof(T) <= 16 ? pass_invocations : sizeof(T) <= 64 ? 64 : 16;
  /// Odd, so that invocations with runs of slots use different banks.
  static constexpr int items = sizeof(T) <= 4 ? 29 : sizeof(T) <= 8 ? 11 : 5;
  static constexpr int capacity = invocations * items;
  /// A tile stays in registers, and its teams take turns at shared memory. With room for the whole
  /// tile there, too few workgroups would run at once to keep the device's memory busy.
  static constexpr int teams = 4, team = invocations / teams;

  Combine combine;
  Operand operand;
  Emit emit;
  index_t length;
  index_t tile_size;
  bool is_chained;
  published_totals<T> totals;

  /// Computes a tile's results, and on the way any published value that is late.
  void finish(index_t own_tile) const {
    auto staged = shared<slot, team * items>();
    auto late = shared<int, 1>();
    int own = own_invocation();
    run mine;
    slot before, carry;
    for (index_t tile = own_tile;;) {
      read_run(tile, mine, staged);
      if (own == 0)
        late[0] = 0;
      scan_run(tile, mine);
      int first = mine.first_restart < items ? own : greater(own * items - mine.column, 0) / items;
      auto scanned = scan_invocations<invocations>(combine, mine.values[items - 1].get(), first);
      before = scanned[greater(own - 1, 0)];
      carry = scanned[invocations - 1];
      int missing = is_chained ? exchange_totals(tile, carry, late[0]) : 0;
      if (missing == 0 && tile == own_tile)
        break;
      tile = missing != 0 ? tile - missing : own_tile;
    }
    if (mine.column > own * items)
      before = own == 0 ? carry : slot(combine(carry.get(), before.get()));
    VKK_UNROLL
    for (int item = 0; item < items; ++item)
      if (item < mine.first_restart)
        mine.values[item] = combine(before.get(), mine.values[item].get());
    write_run(own_tile, mine, staged);
  }

private:
  /// The neighbouring elements of a tile that one invocation combines.
  struct run {
    slot values[items];
    index_t column;    ///< Of the first.
    int first_restart; ///< The first that starts a row, or `items`.
  };

  int count_in(index_t tile) const { return lesser(tile_size, operand.size() - tile * tile_size); }

  /// A team reads its runs with neighbouring invocations on neighbouring elements, and then deals
  /// them out through shared memory.
  void read_run(index_t tile, run& mine, view<slot> staged) const {
    int own_team = own_invocation() / team, member = own_invocation() % team;
    read_tile<items, team>(operand, tile * tile_size, count_in(tile),
                           own_team * team * items + member,
                           [&](int item, const T& value) { mine.values[item] = value; });
#pragma nounroll
    for (int turn = 0; turn < teams; ++turn) {
      barrier();
      if (turn == own_team) {
        VKK_UNROLL
        for (int item = 0; item < items; ++item)
          staged[item * team + member] = mine.values[item];
      }
      barrier();
      if (turn == own_team) {
        VKK_UNROLL
        for (int item = 0; item < items; ++item)
          mine.values[item] = staged[member * items + item];
      }
    }
  }

  void scan_run(index_t tile, run& mine) const {
    using count = word_for<index_t>;
    count column = (count(tile * tile_size) + own_invocation() * items) % count(length);
    mine.column = static_cast<index_t>(column);
    // A bit for each item that starts a row. Each round doubles their number.
    unsigned restarts = 1U << lesser(column == 0 ? 0 : length - mine.column, items) | 1U << items;
    VKK_UNROLL
    for (int rows = 1; rows < items; rows *= 2)
      restarts |= restarts << lesser(lesser(length, items) * rows, items);
    mine.first_restart = __builtin_ctz(restarts);
    VKK_UNROLL
    for (int item = 1; item < items; ++item)
      if ((restarts >> item & 1) == 0)
        mine.values[item] = combine(mine.values[item - 1].get(), mine.values[item].get());
  }

  void write_run(index_t tile, const run& mine, view<slot> staged) const {
    int own = own_invocation();
#pragma nounroll
    for (int turn = 0; turn < teams; ++turn) {
      if (turn == own / team) {
        VKK_UNROLL
        for (int item = 0; item < items; ++item)
          staged[own % team * items + item] = mine.values[item];
      }
      barrier();
      int start = turn * team * items, count = lesser(count_in(tile) - start, team * items);
      for (int offset = own; offset < count; offset += invocations)
        emit(tile * tile_size + start + offset, staged[offset].get());
      barrier();
    }
  }

  /// Publishes the tile's value, and replaces its `total` with its carry. If a value is late, it
  /// returns how many tiles back that is, and otherwise 0.
  int exchange_totals(index_t tile, slot& total, int& late) const {
    constexpr int block = invocations / 2, chapter = block * block;
    int own = own_invocation();
    index_t column = tile * capacity % length;
    int reach = lesser(parts_for(column, capacity), chapter);
    int in_block = tile % block, blocks = tile % chapter / block;
    // The invocations read the ends of the last chapter and of the blocks since, and then the
    // tiles.
    int readers = 1 + blocks + in_block;
    int back = own > blocks ? readers - own : in_block + 1 + (blocks - own) * block;
    int first =
        reach <= in_block ? readers - reach : greater(blocks - (reach - in_block - 1) / block, 0);

    bool is_whole = column == 0 || length - column < capacity || in_block != block - 1;
    if (own == 0 && is_whole)
      totals.publish(tile, total);
    // The end of a block first reads that block alone, so that blocks do not wait for each other.
    bool reads_block = !is_whole && tile % chapter != chapter - 1;
    for (bool publishes = !is_whole;; publishes = reads_block = false) {
      int from = reads_block ? greater(first, blocks + 1) : first;
      slot seen = total;
      if (own >= from && own < readers && !totals.await(tile - back, seen))
        atomic_ref<int, scope::workgroup>(late).fetch_max(back, std::memory_order_relaxed);
      barrier();
      int missing = late;
      slot carry = scan_invocations<invocations>(combine, seen.get(), from)[readers - 1];
      if (own == 0 && publishes && missing == 0)
        totals.publish(tile, combine(carry.get(), total.get()));
      if (!reads_block || missing != 0) {
        total = carry;
        return missing;
      }
    }
  }
};

/// Numbers the workgroups in the order in which they start, so that few values can be late.
inline index_t take_ticket(unsigned& next) {
  auto ticket = shared<unsigned, 1>();
  if (local_id() == 0)
    ticket[0] = atomic_ref(next).fetch_add(1, std::memory_order_relaxed);
  barrier();
  return static_cast<index_t>(ticket[0]);
}

template <class Combine, class Operand, class Emit>
void scan_rows(const Combine& combine, const Operand& operand, index_t length, const Emit& emit) {
  using pass = row_scan<Combine, Operand, Emit>;
  using totals = published_totals<typename pass::T>;
  index_t unused = pass::capacity % greater(length, 1);
  bool is_chained = operand.size() > pass::capacity && unused > pass::capacity / 4;
  index_t tile_size = pass::capacity - (is_chained ? 0 : unused);
  index_t tiles = parts_for(operand.size(), tile_size);
  // The counter of tickets has the place of one more tile.
  index_t places = is_chained ? tiles + 1 : 0;
  totals published{vkk::empty<unsigned>(places * totals::pitch).data()};
  for_each_position("clears the totals that a scan's tiles publish", places * totals::pitch,
                    [=](index_t position) { published.words[position] = 0; });
  pass scan{combine, operand, emit, length, tile_size, is_chained, published};
  dispatch<pass::invocations>("scans tiles of rows", tiles, [=] {
    scan.finish(scan.is_chained ? take_ticket(scan.totals.words[tiles * totals::pitch])
                                : group_id());
  });
}

} // namespace vkk::detail
