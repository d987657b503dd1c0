// Adds integers at positions. If the positions are few, each workgroup first sums its share in
// shared memory, where atomics on one address cost far less.
#pragma once

#include <vkk/arrays/ordering/device/tiles.h>
#include <vkk/arrays/ordering/increment.h>

namespace vkk::detail {

template <class Operand, class Add>
void count_into(const Operand& operand, index_t size, const Add& add) {
  using word = decltype(Operand::value_type::amount);
  constexpr int slots = 16384 / sizeof(word), items = 4, batch = items * pass_invocations;
  constexpr index_t most_groups = 2048;
  index_t batches = parts_for(operand.size(), batch);
  index_t groups = lesser(batches, most_groups);
  dispatch<pass_invocations>("adds integers with atomics", groups, [=] {
    auto sums = shared<word, slots>();
    int kept = size <= slots ? size : 0;
    for (int slot = own_invocation(); slot < kept; slot += pass_invocations)
      sums[slot] = 0;
    barrier();
    for (index_t number = group_id(); number < batches; number += groups) {
      int count = lesser(batch, operand.size() - number * batch);
      increment<word> terms[items];
      read_tile<items>(operand, number * batch, count, own_invocation(),
                       [&](int item, auto term) { terms[item] = term; });
      VKK_UNROLL
      for (int item = 0; item < items; ++item) {
        auto [position, amount] = terms[item];
        if (position < 0 || item * pass_invocations + own_invocation() >= count)
          continue;
        if (kept > 0)
          add_atomically<scope::workgroup>(sums[position], amount);
        else
          add(position, amount);
      }
    }
    barrier();
    for (int slot = own_invocation(); slot < kept; slot += pass_invocations)
      if (sums[slot] != 0)
        add(slot, sums[slot]);
  });
}

} // namespace vkk::detail
