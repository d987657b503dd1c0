// Writes and sums at indices. Each index names a *slab* of the target: what `target[index]` gives.
#pragma once

#include <vkk/arrays/ordering/increment.h>
#include <vkk/arrays/ordering/scans.h>
#include <vkk/arrays/ordering/sort_order.h>

namespace vkk {
namespace detail {

/// Gives -1 for a bad index that is not checked, and the passes leave that one out.
template <bool CountsFromEnd> struct find_slab {
  index_t extent;

  template <class Index> index_t operator()(Index given) const {
    using word = decltype(word_for<Index>() + word_for<index_t>());
    auto index = static_cast<word>(given);
    if constexpr (CountsFromEnd && signed_integer<Index>)
      index += given < 0 ? static_cast<word>(extent) : 0;
    if (index < static_cast<word>(extent))
      return static_cast<index_t>(index);
#if defined(VKK_CHECK_BOUNDS) || !defined(__VKKC__)
    // An unsigned index that no `long` holds shows as a negative one.
    builtin::check_index(static_cast<signed_long>(given), extent);
#endif
    return -1;
  }
};

template <bool CountsFromEnd, class Indices> auto slabs_of(const Indices& given, index_t extent) {
  static_assert(integer<element_type<Indices>> && !one_of<element_type<Indices>, bool>,
                "indices must be an array of integers");
  return lazy_call(find_slab<CountsFromEnd>{extent}, given);
}

/// A dense copy, made in one plain pass. What is read from it cannot overlap a target.
template <class Array> auto snapshot(const Array& array) {
  auto source = operand_of(array);
  auto copy = empty_of_shape<element_type<Array>>(source.shape);
  for_each_position("copies an operand, which may overlap the target", source.size(),
                    [=](index_t position) { copy.data()[position] = source[position]; });
  return copy;
}

template <class T, class Source> auto snapshot_as(const Source& source) {
  if constexpr (array_like<Source>)
    return snapshot(vkk::cast<T>(source));
  else
    return static_cast<T>(source);
}

/// The source of `target[given] = source`, broadcast to the shape of `target[given]`.
template <class Target, class Indices, class Source>
auto broadcast_to_slabs(const Target& target, const Indices& given, const Source& source) {
  constexpr int rank = Indices::rank + Target::rank - 1, missing = rank - rank_of<Source>;
  static_assert(missing >= 0, "the source has more axes than the elements that the indices select");
  auto shape = [&]<int... Outer, int... Inner>(sequence<int, Outer...>, sequence<int, Inner...>) {
    return per_axis<rank>{{given.extent(Outer)..., target.extent(Inner + 1)...}};
  }(indices<Indices::rank>(), indices<Target::rank - 1>());
  if constexpr (array_like<Source>)
    [&]<int... Axis>(sequence<int, Axis...>) {
      (builtin::broadcast_to(shape.along[missing + Axis], source.extent(Axis)), ...);
    }(indices<Source::rank>());
  auto node = node_at_rank<rank>(source);
  return make_operand(shape, read_node<decltype(node)>{node});
}

/// A view, as slabs of `width()` elements.
template <class View> struct slabs {
  static_assert(!__is_same(typename View::element_type, const typename View::element_type),
                "a view of const elements is read-only");
  View target;

  index_t width() const { return shape_of(target).product(1); }
  auto& at(index_t slab, index_t offset) const {
    return shape_of(target).locate(offset).with(0, slab).apply(target);
  }
};

/// `target[given] = source`. Each slab is written only by the last index that names it.
template <viewable Target, array_like Indices, class Source>
void scatter_elements(const Target& target, const Indices& given, const Source& source) {
  slabs<decltype(target.as_view())> into{target.as_view()};
  auto values = broadcast_to_slabs(target, given, snapshot_as<element_type<Target>>(source));
  auto named = operand_of(slabs_of<true>(given, target.extent(0)));
  index_t count = named.size();
  builtin::require(count <= 0x7fffffff, "a scatter has too many indices", count, 0x7fffffff);
  index_t* slab_of = vkk::empty<index_t>(count).data();
  // Only the slabs that are named get a value, so the time does not depend on the target's size.
  int* last = vkk::empty<int>(target.extent(0)).data();
  for_each_position("notes one index for each place of a scatter", count, [=](index_t number) {
    index_t slab = slab_of[number] = named[number];
    if (slab >= 0)
      atomic_ref(last[slab]).store(static_cast<int>(number), std::memory_order_relaxed);
  });
  for_each_position("finds the last of equal indices", count, [=](index_t number) {
    index_t slab = slab_of[number];
    if (slab >= 0 && atomic_ref(last[slab]).load(std::memory_order_relaxed) < number)
      atomic_ref(last[slab]).fetch_max(static_cast<int>(number), std::memory_order_relaxed);
  });
  for_each_position("scatters", values.size(), [=](index_t position) {
    index_t number = position / into.width(), slab = slab_of[number];
    if (slab >= 0 && last[slab] == number)
      into.at(slab, position % into.width()) = values[position];
  });
}

/// Sums of these do not depend on the order of the terms, and the device has atomics for them.
template <class T>
concept adds_atomically = integer<T> && sizeof(T) >= 4;

template <class View> void add_integers(slabs<View> into, const auto& named, const auto& values) {
  using word = word_for<typename View::value_type>;
  auto terms = make_operand(per_axis<1>{{values.size()}}, [=](index_t position) {
    index_t slab = named[position / into.width()];
    return increment<word>{slab < 0 ? -1 : slab * into.width() + position % into.width(),
                           static_cast<word>(values[position])};
  });
  count_into(terms, into.target.size(), [=](index_t position, word amount) {
    add_atomically<scope::device>(into.at(position / into.width(), position % into.width()),
                                  amount);
  });
}

template <class T> struct slab_total {
  index_t slab;
  T total;
};

/// Associative as long as equal slabs are neighbours.
struct add_within_slab {
  template <class T>
  slab_total<T> operator()(const slab_total<T>& a, const slab_total<T>& b) const {
    return {b.slab, a.slab == b.slab ? accumulate<false>()(a.total, b.total) : b.total};
  }
};

/// Sorts the terms by their slabs and scans them, so that they are added in the same order on every
/// run, and the end of each slab's run has its total.
template <class View, class Values>
void add_in_order(slabs<View> into, const auto& named, const Values& values) {
  using T = loaded<typename View::value_type>;
  using sum = slab_total<typename Values::value_type>;
  using key = word_for<index_t>;
  index_t count = named.size(), extent = into.target.extent(0);
  auto sorted = vkk::empty<index_t>(count), origins = vkk::empty<index_t>(count);
  auto keys = make_operand(per_axis<1>{{count}},
                           [=](index_t number) { return static_cast<key>(named[number] + 1); });
  int key_bytes = [&]<int... Byte>(sequence<int, Byte...>) {
    return (1 + ... + (extent >= index_t(256) << 8 * Byte ? 1 : 0));
  }(indices<sizeof(key) - 1>());
  sort_rows<sort_order<true>>(keys, count, key_bytes,
                              [=](index_t /*row*/, index_t rank, key value, index_t origin) {
                                sorted[rank] = static_cast<index_t>(value) - 1;
                                origins[rank] = origin;
                              });

  auto term = [=](index_t rank, auto... offset) {
    return sum{sorted[rank], values[((origins[rank] * into.width()) + ... + offset)]};
  };
  auto add_total = [=](index_t position, const sum& so_far) {
    index_t next = position / into.width() + 1;
    if (so_far.slab >= 0 && (next == count || sorted[next] != so_far.slab)) {
      auto& element = into.at(so_far.slab, position % into.width());
      auto old = static_cast<typename Values::value_type>(static_cast<T>(element));
      element = static_cast<T>(accumulate<false>()(old, so_far.total));
    }
  };
  if constexpr (View::rank == 1)
    scan_along<0>(add_within_slab(), make_operand(keys.shape, term), add_total);
  else
    scan_along<0>(add_within_slab(), make_operand(per_axis<2>{{count, into.width()}}, term),
                  add_total);
}

/// The type in which terms for an array of `T` are summed.
template <class T> using term_type = conditional<integer<T>, T, total_type<T>>;

/// Neither `named` nor `source` may overlap the target.
template <class View> void add_to_slabs(View target, const auto& named, const auto& source) {
  auto values = broadcast_to_slabs(target, named, source);
  if constexpr (adds_atomically<typename View::value_type>)
    add_integers(slabs<View>{target}, operand_of(named), values);
  else
    add_in_order(slabs<View>{target}, operand_of(named), values);
}

template <class T, class Indices>
temporary<T, 1> sum_in_bins(const Indices& given, index_t bins, const auto& weights) {
  auto totals = vkk::empty<T>(bins);
  for_each_position("clears the bins", bins, [=](index_t bin) { totals[bin] = T(); });
  add_to_slabs(totals.as_view(), slabs_of<false>(given, bins), weights);
  return totals;
}

} // namespace detail

/// NumPy's `add.at`: `target[indices] += source`, where equal indices all count.
template <detail::viewable Target, detail::array_like Indices, class Source>
void add_at(const Target& target, const Indices& indices, const Source& source) {
  using T = detail::element_type<Target>;
  static_assert(!detail::integer<T> || detail::index_like<detail::element_type<Source>>,
                "add_at adds only integers to an array of integers; cast the source first");
  auto named = detail::snapshot(detail::slabs_of<true>(indices, target.extent(0)));
  detail::add_to_slabs(target.as_view(), named, detail::snapshot_as<detail::term_type<T>>(source));
}

/// How often each number from 0 to `bins - 1` is among the indices.
template <detail::array_like Indices, detail::index_like Bins>
auto bincount(const Indices& indices, Bins bins) {
  return detail::sum_in_bins<index_t>(indices, detail::checked_extent(bins), index_t(1));
}

/// The sum of the weights at each such number, in the type of their `sum`.
template <detail::array_like Indices, detail::index_like Bins, detail::array_like Weights>
auto bincount(const Indices& indices, Bins bins, const Weights& weights) {
  using T = detail::total_type<detail::element_type<Weights>>;
  return detail::sum_in_bins<T>(indices, detail::checked_extent(bins),
                                detail::without_reductions(vkk::cast<T>(weights)));
}

/// The same, with the arguments in NumPy's order.
template <detail::array_like Indices, detail::array_like Weights, detail::index_like Bins>
auto bincount(const Indices& indices, const Weights& weights, Bins bins) {
  return vkk::bincount(indices, bins, weights);
}

} // namespace vkk
