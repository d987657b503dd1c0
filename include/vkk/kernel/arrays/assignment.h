// Writes every element of a view, from a value, another view or an expression.
#pragma once

#include <vkk/kernel/arrays/overlap.h>

namespace vkk::detail {

template <class T, int Rank, class Layout, class Node>
void write_in_order(const mapping<T, Rank, Layout>& target, const Node& source,
                    const auto& note_written) {
  if (may_overlap(target.with_strides(), source))
    check_overlap(target.with_strides(), source);
  auto store = [&](index_t position, const T& element, auto... index) {
    target.at(index...) = element;
    note_written(position + 1);
  };
  for_each_element(source, target.extents, store, 0);
}

#ifdef __VKKC__

template <class T, int Rank, class Layout, int... Axis, class Node>
void write_elements(const mapping<T, Rank, Layout, sequence<int, Axis...>>& target,
                    const Node& source) {
  if (builtin::in_array_kernel()) {
    auto stored = load_node<T, Rank>::of(target.with_strides());
    builtin::array_assign(target.data, source.template describe<Rank>(), target.extents[Axis]...,
                          stored.strides[Axis]...);
  } else if constexpr (has_callable<Node>) {
    partly_written<T, Rank> so_far{target.with_strides(), 0};
    builtin::watch(target.data, reinterpret_cast<void (*)()>(&decltype(so_far)::check_read),
                   &so_far);
    write_in_order(target, source, [&](index_t count) { so_far.count = count; });
    builtin::leave(nullptr);
  } else {
    write_in_order(target, source, [](index_t) {});
  }
}

#else

template <class T, int Rank, class Layout, class Node>
void read_all_then_write(const mapping<T, Rank, Layout>& target, const Node& source) {
  // A fault does not unwind an invocation's stack, so the invocation owns the elements.
  auto* launch = host::detail::scheduler::active;
  std::vector<std::shared_ptr<void>> outside_launch;
  auto& owner = launch ? launch->running().temporaries : outside_launch;
  auto& elements =
      *static_cast<std::vector<T>*>(owner.emplace_back(std::make_shared<std::vector<T>>()).get());
  auto keep = [&](index_t, const T& element, auto...) { elements.push_back(element); };
  for_each_element(source, target.extents, keep, 0);
  for_each_index(target.extents, [&](index_t position, auto... index) {
    target.at(index...) = elements[static_cast<std::size_t>(position)];
  });
  owner.pop_back();
}

/// What a callable reads cannot be seen here, so it too gets an array kernel's result.
template <class T, int Rank, class Layout, class Node>
void write_elements(const mapping<T, Rank, Layout>& target, const Node& source) {
  bool is_array_kernel = builtin::in_array_kernel();
  bool overlaps = may_overlap(target.with_strides(), source);
  if (!has_callable<Node> && !(overlaps && is_array_kernel))
    return write_in_order(target, source, [](index_t) {});
  if (overlaps && !is_array_kernel)
    check_overlap(target.with_strides(), source);
  read_all_then_write(target, source);
}

#endif

template <class T, int Rank, class Layout, class Source>
void assign_elements(const mapping<T, Rank, Layout>& target, const Source& source) {
  constexpr int rank = rank_of<Source>;
  constexpr bool converts =
      requires(typename element_of<Source>::type x) { static_cast<loaded<T>>(x); };
  static_assert(rank <= Rank, "a view cannot be assigned to one of lower rank");
  static_assert(converts, "the source's elements do not convert to the target's");
  if constexpr (converts && rank == 0) {
    write_elements(target, value_node<T>{static_cast<loaded<T>>(source)});
  } else if constexpr (converts && rank <= Rank) {
    [&]<int... Axis>(sequence<int, Axis...>) {
      (builtin::broadcast_to(target.extents[Rank - rank + Axis], source.extent(Axis)), ...);
    }(indices<rank>());
    write_elements(target, converted<T>(converted<loaded<T>>(node_at_rank<Rank>(source))));
  }
}

} // namespace vkk::detail
