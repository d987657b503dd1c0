// The node that reduces, and the order in which one invocation combines its elements.
#pragma once

#include <vkk/kernel/arrays/nodes.h>

namespace vkk::detail {

#ifdef __VKKC__
template <class How, class State = typename How::state>
void combine_in_memory(State* result, const State* first, const State* second) {
  *result = How::combine(*first, *second);
}
#else
/// Adds in pairs, as a device's trees do, so that the error grows with the count's logarithm.
template <class How> class pairwise_total {
  using state = typename How::state;

public:
  void add(state term) {
    int level = 0;
    for (; (count_ >> level & 1) != 0; ++level)
      term = How::combine(partial_[level], term);
    partial_[level] = term;
    ++count_;
  }
  state value() const {
    state total = How::identity();
    for (int level = 0; count_ >> level != 0; ++level)
      if ((count_ >> level & 1) != 0)
        total = How::combine(partial_[level], total);
    return total;
  }

private:
  unsigned_long count_ = 0;
  /// The sum of 2^k terms, for each bit k that is set in the count.
  state partial_[8 * sizeof(index_t)]{};
};
#endif

/// One running total would stop growing at 2^24 times its terms, so a long sum starts afresh after
/// each block.
template <class How> struct blocked_total {
  static constexpr index_t block = 4096;
  typename How::state earlier = How::identity();
  typename How::state recent = How::identity();
  index_t recent_count = 0;

  void add_row(index_t length, const auto& term_at) {
    index_t start = 0;
    do {
      index_t end = length - start > block ? start + block : length;
      for (index_t index = start; index < end; ++index)
        recent = How::combine(recent, term_at(index));
      recent_count += end - start;
      if (recent_count >= block)
        *this = {value()};
      start = end;
      // The first test is a constant for a short local array, which then stays in registers.
    } while (length > block && start < length);
  }
  typename How::state value() const { return How::combine(earlier, recent); }
};

/// Calls `visit(index...)` with all but the last index of each row that has elements.
template <int Axis = 0, int Rank>
void for_each_row(const index_t (&extents)[Rank], const auto& visit, auto... outer) {
  if constexpr (Axis + 1 < Rank) {
    for (index_t index = 0; index < extents[Axis]; ++index)
      for_each_row<Axis + 1>(extents, visit, outer..., index);
  } else if (extents[Axis] > 0) {
    visit(outer...);
  }
}

template <class Node> struct row_reduction {
  using value_type = typename Node::value_type;
  static constexpr bool reduces = true;
  Node node;
  bool is_uniform;
  value_type value;

  value_type at(auto... index) const { return is_uniform ? value : node.at(index...); }
};

/// Reduces the last `Count` axes of `Node` to one `How::state`. `How` also has `identity()`,
/// `combine(state, state)`, and `start(element)`, or `start(element, position)` if it `counts`.
/// If it `adds_reals`, the order of the elements decides how much is lost to rounding.
template <class How, class Node, int Count, class = indices<Count>> struct reduce_node;

template <class How, class Node, int Count, int... Axis>
struct reduce_node<How, Node, Count, sequence<int, Axis...>> {
  using value_type = typename How::state;
  static constexpr bool reduces = true;
  Node elements;
  index_t extents[Count];

  value_type at(auto... outer) const {
    if constexpr (!How::adds_reals)
      return in_order(outer...);
#ifndef __VKKC__
    else if (builtin::in_array_kernel())
      return in_pairs(outer...);
#endif
    else
      return in_blocks(outer...);
  }
  value_type in_order(auto... outer) const {
    value_type total = How::identity();
    auto add = [&]([[maybe_unused]] index_t position, const auto& element, auto...) {
      if constexpr (How::counts)
        total = How::combine(total, typename How::start()(element, position));
      else
        total = How::combine(total, typename How::start()(element));
    };
    for_each_element(elements, extents, add, 0, outer...);
    return total;
  }
  value_type in_blocks(auto... outer) const {
    blocked_total<How> total;
    auto add = [&](auto... start) {
      auto row = elements.for_row(start..., index_t(0));
      total.add_row(extents[Count - 1],
                    [&](index_t index) { return typename How::start()(row.at(start..., index)); });
    };
    for_each_row(extents, add, outer...);
    return total.value();
  }
#ifndef __VKKC__
  value_type in_pairs(auto... outer) const {
    pairwise_total<How> total;
    auto add = [&](index_t, const auto& element, auto...) {
      total.add(typename How::start()(element));
    };
    for_each_element(elements, extents, add, 0, outer...);
    return total.value();
  }
#endif

  row_reduction<reduce_node> for_row(auto... index) const {
    constexpr int last = sizeof...(index) - 1;
    bool is_uniform = true;
    for_each_load([&](const auto& load) { is_uniform &= load.strides[last] == 0; }, index...);
    return {*this, is_uniform, is_uniform ? at(index...) : How::identity()};
  }
  auto remapped(const auto& outer, const auto& change) const {
    auto changed = elements.remapped(outer, change);
    return reduce_node<How, decltype(changed), Count>{changed, {extents[Axis]...}};
  }
  void for_each_load(const auto& visit, auto... outer) const {
    elements.for_each_load(visit, outer..., extents[Axis]...);
  }
  void for_each_read(const auto& visit, auto... outer) const {
    for_each_index(extents, [&](index_t, auto... inner) {
      elements.for_each_read(visit, outer..., inner...);
    });
  }

#ifdef __VKKC__
  template <int Depth> builtin::array_node describe() const {
    using element = typename Node::value_type;
    builtin::array_node states = elements.template describe<Depth + Count>();
    if constexpr (How::counts)
      states = describe_map<value_type, element, index_t>(typename How::start(), states,
                                                          describe_position(indices<Depth>()));
    else
      states = describe_map<value_type, element>(typename How::start(), states);
    return builtin::array_reduce(sizeof(value_type), alignof(value_type),
                                 reinterpret_cast<void (*)()>(&combine_in_memory<How>),
                                 describe_value(How::identity()), states, extents[Axis]...);
  }

  template <int... Outer> builtin::array_node describe_position(sequence<int, Outer...>) const {
    mapping<const char, Count, row_major> order{nullptr, { extents[Axis]... }};
    return builtin::array_position(sizeof(index_t), alignof(index_t), index_t(0 * Outer)...,
                                   order.stride(Axis)...);
  }
#endif
};

} // namespace vkk::detail
