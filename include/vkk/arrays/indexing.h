// What `a[indices]` and `a[mask]` give.
#pragma once

#include <vkk/arrays/proxies.h>
#include <vkk/arrays/take.h>

namespace vkk::detail {

/// `a[indices]` of a view. It is read as a gather, and assigning to it scatters.
template <class View, class Indices>
class indexed_view : public decltype(vkk::take(some<View>(), some<Indices>(), axis<0>)) {
  using gathered = decltype(vkk::take(some<View>(), some<Indices>(), axis<0>));

public:
  using is_array_proxy = void;

  indexed_view(const View& array, const Indices& indices)
      : gathered(vkk::take(array, indices, axis<0>)), array_(array), indices_(indices) {}
  indexed_view(const indexed_view&) = default;

  // In NumPy a variable would hold a copy, so only `a[indices]` itself writes to `a`.
  void operator=(const indexed_view& source)&& { update<void>(as_expression(source)); }
  template <class Source> void operator=(const Source& source)&& { update<void>(source); }
  template <class Source>
  void operator=(const Source&) const& VKK_MISTAKE("an expression is read-only; write "
                                                   "eval(a[indices]) for a copy");

  gathered current()&& { return *this; }
  template <class> void update(const auto& result) const {
    // Found in ordering.h, by this namespace.
    scatter_elements(array_, indices_, result);
  }

private:
  View array_;
  Indices indices_;
};

template <class T> struct replace_if {
  T operator()(bool replaces, const T& fresh, const T& old) const { return replaces ? fresh : old; }
};

/// `a[mask]` of a view, which can only be assigned. The mask has the view's first axes.
template <class View, class Mask> class masked_view {
  using element = element_type<View>;
  static constexpr int other_axes = View::rank - Mask::rank;

public:
  using is_array_proxy = void;
  using value_type = element;
  static constexpr int rank = 1;

  masked_view(const View& array, const Mask& mask) : array_(array), mask_(mask) {
    [&]<int... Axis>(sequence<int, Axis...>) {
      (builtin::require(mask.extent(Axis) == array.extent(Axis),
                        "a mask does not have the shape of the array that it indexes",
                        mask.extent(Axis), array.extent(Axis)),
       ...);
    }(indices<Mask::rank>());
  }
  masked_view(const masked_view&) = default;

  void operator=(const masked_view& source) && { source.refuse_to_be_read(); }
  template <class Source> void operator=(const Source& source) && { update<Source>(source); }

  View current() && { return array_; }
  template <class Operand, class Result> void update(const Result& result) const {
    static_assert(rank_of<Operand> <= other_axes,
                  "a[mask] takes one value for all its elements; to choose from an array write "
                  "a = where(mask, b, a)");
    if constexpr (rank_of<Operand> <= other_axes) {
      auto rows = [&]<int... Own, int... Other>(sequence<int, Own...>, sequence<int, Other...>) {
        return mask_.remapped(arrange_axes<Own..., (new_axis + 0 * Other)...>());
      }(indices<Mask::rank>(), indices<other_axes>());
      if constexpr (array_like<Result>)
        array_.assign(lazy_call(replace_if<element>(), rows, vkk::cast<element>(result), array_));
      else
        array_.assign(lazy_call(replace_if<element>(), rows, static_cast<element>(result), array_));
    }
  }

  // It passes for an expression, so that whatever reads it gets the one message.
  index_t extent(int /*axis*/) const { return size(); }
  index_t size() const { return refuse_to_be_read(); }
  value_node<element> node() const { return refuse_to_be_read(), value_node<element>{}; }
  const auto& extents() const { return no_extents; }

private:
  index_t refuse_to_be_read() const {
    static_assert(sizeof(View) == 0, VKK_MASK_ADVICE);
    return 0;
  }

  static constexpr index_t no_extents[1] = {};
  View array_;
  Mask mask_;
};

template <class Array> inline constexpr bool is_writable = false;
template <class T, int Rank, class Layout>
inline constexpr bool is_writable<view<T, Rank, Layout>> = !__is_same(T, const T);

template <class Array, array_like Index> struct array_indexing<Array, Index> {
  template <class Given> static auto of(const Array& array, Given&& index) {
    auto chosen =
        as_expression(whole_doubles_to_integers(keep_if_temporary(static_cast<Given&&>(index))));
    if constexpr (one_of<element_type<Index>, bool>) {
      static_assert(Index::rank <= Array::rank, "a mask has more axes than the array it indexes");
      if constexpr (Index::rank <= Array::rank)
        return masked_view<Array, decltype(chosen)>(array, chosen);
      else
        return as_expression(array);
    } else if constexpr (is_writable<Array>) {
      return indexed_view<Array, decltype(chosen)>(array, chosen);
    } else {
      return vkk::take(array, chosen, axis<0>);
    }
  }
};

} // namespace vkk::detail
