// `expression`: an array whose elements are computed when they are read.
#pragma once

#include <vkk/kernel/arrays/exact.h>
#include <vkk/kernel/field.h>

namespace vkk {

template <class Node, int Rank> class expression;

namespace detail {

/// What `a[indices]` and the like give: it is read as an expression, and can also be assigned.
template <class T>
concept array_proxy = requires { typename T::is_array_proxy; };

template <class T> inline constexpr bool is_expression = array_proxy<T>;
template <class Node, int Rank> inline constexpr bool is_expression<expression<Node, Rank>> = true;

template <class T>
concept array_like = is_expression<plain<T>> || viewable<const plain<T>>;

template <class Node, int Rank>
expression<Node, Rank> make_expression(const Node& node, const index_t (&extents)[Rank]) {
  return expression<Node, Rank>(node, extents, indices<Rank>());
}

template <class T> struct convert_to {
  template <class From>
  auto operator()(const From& value) const -> decltype(T(static_cast<T>(value))) {
    return static_cast<T>(value);
  }
};

template <class T, class Node> auto converted(const Node& node) {
  if constexpr (one_of<typename Node::value_type, T>)
    return node;
  else if constexpr (rounds_exact<Node> && arithmetic<T>)
    return make_map_node(convert_to<T>(), beneath_rounding(node));
  else
    return make_map_node(convert_to<T>(), node);
}

template <class Operand> inline constexpr bool keeps_exact = false;
template <class Node, int Rank>
inline constexpr bool keeps_exact<expression<Node, Rank>> = rounds_exact<Node>;

/// An operand with its exact elements, if it has kept any.
template <class Operand> decltype(auto) without_rounding(const Operand& operand) {
  if constexpr (keeps_exact<Operand>)
    return make_expression(beneath_rounding(operand.node()), operand.extents());
  else
    return operand;
}

/// What a user gets: an expression never shows its exact elements.
template <class Node, int Rank> auto with_rounding(const expression<Node, Rank>& array) {
  if constexpr (is_exact<typename Node::value_type>)
    return make_expression(make_map_node(round_exact(), array.node()), array.extents());
  else
    return array;
}

template <class Array> auto as_expression(const Array& array) {
  if constexpr (array_proxy<Array>) {
    return make_expression(array.node(), array.extents());
  } else if constexpr (is_expression<Array>) {
    return array;
  } else {
    using T = typename Array::value_type;
    auto whole = array.as_view().mapping().with_strides();
    return make_expression(converted<loaded<T>>(load_node<T, Array::rank>::of(whole)),
                           whole.extents);
  }
}

/// Puts `Count` axes of extent 1 first.
template <int Count> struct prepend_axes {
  template <class T, int Rank, int... Axis>
  auto operator()(const mapping<T, Rank, strided, sequence<int, Axis...>>& old) const {
    return [&]<int... New>(sequence<int, New...>) {
      return mapping<T, Count + Rank, strided>{
          old.data, {1 + 0 * New..., old.extents[Axis]...}, {0 * New..., old.strides[Axis]...}};
    }(indices<Count>());
  }
};

template <int... Axis> struct permute_axes {
  template <class T, int Rank> auto operator()(const mapping<T, Rank, strided>& old) const {
    return mapping<T, Rank, strided>{old.data, {old.extents[Axis]...}, {old.strides[Axis]...}};
  }
};

/// The only element of a tree that has one axis.
template <class Node> typename Node::value_type only_element(const Node& node) {
#ifdef __VKKC__
  using T = typename Node::value_type;
  if (builtin::in_array_kernel()) {
    alignas(T) char bytes[sizeof(T)];
    builtin::array_evaluate(bytes, node.template describe<1>());
    return *reinterpret_cast<T*>(bytes);
  }
#endif
  return node.at(index_t(0));
}

template <class Expression> class expression_iterator {
public:
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = index_t;
  using reference = decltype(some<Expression>()[0]);
  using value_type = plain<reference>;
  using pointer = void;

  expression_iterator() = default;
  expression_iterator(const Expression* array, index_t index) : array_(array), index_(index) {}

  reference operator*() const { return (*array_)[index_]; }
  reference operator[](index_t offset) const { return (*array_)[index_ + offset]; }

  using self = expression_iterator;
  self& operator+=(index_t offset) { return *this = *this + offset; }
  self& operator-=(index_t offset) { return *this += -offset; }
  self& operator++() { return *this += 1; }
  self& operator--() { return *this -= 1; }
  self operator++(int) { return {array_, index_++}; }
  self operator--(int) { return {array_, index_--}; }
  friend self operator+(self a, index_t offset) { return {a.array_, a.index_ + offset}; }
  friend self operator+(index_t offset, self a) { return a + offset; }
  friend self operator-(self a, index_t offset) { return a + -offset; }
  friend index_t operator-(self a, self b) { return a.index_ - b.index_; }
  friend bool operator==(self a, self b) { return a.index_ == b.index_; }
  friend bool operator<(self a, self b) { return a.index_ < b.index_; }
  friend bool operator>(self a, self b) { return b < a; }
  friend bool operator<=(self a, self b) { return !(b < a); }
  friend bool operator>=(self a, self b) { return !(a < b); }

private:
  const Expression* array_ = nullptr;
  index_t index_ = 0;
};

} // namespace detail

/// It holds its scalars and callables by value, and refers to the elements of its arrays.
template <class Node, int Rank>
class expression : public detail::numpy_members<expression<Node, Rank>> {
public:
  using value_type = typename Node::value_type;
  static constexpr int rank = Rank;

  template <int... Axis>
  expression(const Node& node, const index_t (&extents)[Rank], detail::sequence<int, Axis...>)
      : node_(node), shape_{nullptr, {extents[Axis]...}, {0 * Axis...}} {}
  expression(const expression&) = default;

  template <class Source> void operator=(const Source&) const {
    static_assert(sizeof(Source) == 0, "an expression is read-only; assign to a view");
  }
  expression& operator=(const expression&) = delete;

  template <class T = bool> explicit operator bool() const {
    static_assert(sizeof(T) == 0, "an array is neither true nor false; use any() or all()");
    return false;
  }

  index_t extent(int axis) const { return shape_.extents[detail::checked_index(axis, Rank)]; }
  index_t size() const { return shape_.size(); }
  bool empty() const { return size() == 0; }
  const Node& node() const { return node_; }
  const auto& extents() const { return shape_.extents; }

  /// Indexes the first axis.
  template <detail::index_like Index> auto operator[](Index index) const {
    return (*this)(detail::checked_index(index, shape_.extents[0]));
  }

  auto operator[](slice part) const { return (*this)(part); }
  /// By an array of integers.
  template <detail::any_array Index> auto operator[](Index&& index) const {
    return detail::index_by_array(*this, static_cast<Index&&>(index));
  }
  template <detail::any_array Index>
    requires detail::mask<Index>
  int operator[](Index&&) const VKK_MISTAKE(VKK_MASK_ADVICE);

  /// With an integer for each axis, an element. Otherwise an expression, by NumPy's rules.
  template <detail::slicer... Index> auto operator()(Index... index) const {
    constexpr int used_axes = (0 + ... + !detail::one_of<Index, newaxis_t>);
    constexpr int new_rank = detail::sliced_rank<Rank, Index...>;
    static_assert(used_axes <= Rank, "there are more indices than the expression has axes");
    if constexpr (used_axes > Rank) {
      return *this;
    } else if constexpr (new_rank == 0 && Node::reduces) {
      return detail::only_element((*this)(index..., newaxis).node());
    } else if constexpr (new_rank == 0) {
      return element(detail::indices<Rank>(), index...);
    } else {
      return sliced(detail::indices<new_rank>(), index...);
    }
  }

  template <class... Index>
    requires(detail::has_rank<Index> || ...)
  int operator()(const Index&...) const VKK_MISTAKE(VKK_ARRAY_INDEX_ADVICE);

  /// The iterators refer to this object.
  auto begin() const { return detail::expression_iterator<expression>(this, 0); }
  auto end() const { return detail::expression_iterator<expression>(this, shape_.extents[0]); }

  /// `change` takes and gives a strided mapping.
  auto remapped(const auto& change) const {
    return detail::make_expression(node_.remapped(shape_.extents, change), change(shape_).extents);
  }

private:
  template <int... Axis> auto sliced(detail::sequence<int, Axis...>, auto... index) const {
    auto apply = [&]<class T>(const detail::mapping<T, Rank, strided>& old) {
      auto part = detail::mapping<T, sizeof...(Axis), strided>::starting_at(old.data);
      detail::apply_slicers<0, 0>(old, part, index...);
      return part;
    };
    // The compiler ties a stride to its extent by identity, so all the loads use this one shape.
    const auto shape = apply(shape_);
    auto change = [&](const auto& old) {
      auto part = apply(old);
      ((part.strides[Axis] = builtin::stretchable(part.strides[Axis], shape.extents[Axis])), ...);
      return part;
    };
    return detail::make_expression(node_.remapped(shape_.extents, change), shape.extents);
  }

  template <int... Axis> value_type element(detail::sequence<int, Axis...>, auto... index) const {
    return node_.at(detail::checked_index(index, shape_.extents[Axis])...);
  }

  Node node_;
  // Only the extents count. As a mapping, it goes through the same slicing as the loads.
  detail::mapping<const char, Rank, strided> shape_;
};

/// Reverses the axes; `transpose<2, 0, 1>(e)` puts them in that order.
template <int... Axis, class Node, int Rank> auto transpose(const expression<Node, Rank>& array) {
  if constexpr (sizeof...(Axis) == 0) {
    return array.remapped([](const auto& old) { return detail::reverse_axes(old); });
  } else {
    static_assert(sizeof...(Axis) == Rank && ((1 << Axis) | ...) == (1 << Rank) - 1,
                  "transpose must name each axis once");
    return array.remapped(detail::permute_axes<Axis...>());
  }
}

namespace detail {

template <class T> inline constexpr int rank_of = 0;
template <array_like T> inline constexpr int rank_of<T> = T::rank;

/// `operand` as a tree of `Rank` axes.
template <int Rank, class Operand> auto node_at_rank(const Operand& operand) {
  if constexpr (!array_like<Operand>)
    return value_node<Operand>{operand};
  else if constexpr (Operand::rank == Rank)
    return as_expression(operand).node();
  else
    return as_expression(operand).remapped(prepend_axes<Rank - Operand::rank>()).node();
}

/// Axes are matched from the last.
template <int Axis, int Rank, class Operand>
void broadcast_axis([[maybe_unused]] index_t& extent, [[maybe_unused]] const Operand& operand) {
  if constexpr (Axis >= Rank - rank_of<Operand>)
    extent = builtin::broadcast(extent, operand.extent(Axis - (Rank - Operand::rank)));
}

template <int Axis, int Rank> index_t broadcast_extent(const auto&... operand) {
  index_t extent = 1;
  (broadcast_axis<Axis, Rank>(extent, operand), ...);
  return extent;
}

template <class... Operand> consteval int highest_rank() {
  int rank = 0;
  ((rank = rank_of<Operand> > rank ? rank_of<Operand> : rank), ...);
  return rank;
}

template <class T> struct element_of {
  using type = T;
};
template <array_like T> struct element_of<T> {
  using type = loaded<typename T::value_type>;
};

template <class Function, class... Operand>
auto lazy_call(const Function& function, const Operand&... operand) {
  constexpr int rank = highest_rank<Operand...>();
  constexpr bool accepts = requires { function(some<typename element_of<Operand>::type>()...); };
  static_assert(accepts, "this operation does not apply to the arrays' elements");
  if constexpr (accepts) {
    return [&]<int... Axis>(sequence<int, Axis...>) {
      const index_t extents[] = {broadcast_extent<Axis, rank>(operand...)...};
      return make_expression(make_map_node(function, node_at_rank<rank>(operand)...), extents);
    }(indices<rank>());
  } else {
    // Something, so that the message is the only one.
    return make_expression(value_node<int>{}, {0});
  }
}

/// Marks its calls, so that the compiler can check what they read against an assignment's target.
template <class Function> struct user_callable {
  [[no_unique_address]] Function function;

  template <class... Operand>
  auto operator()(const Operand&... operand) const -> plain<decltype(function(operand...))> {
    builtin::enter_callable();
    plain<decltype(function(operand...))> result = function(operand...);
    builtin::leave(__builtin_addressof(result));
    return result;
  }
};

} // namespace detail

/// `function(a[i], b[i], ...)` for each element. It must have no side effects.
template <class Function, class... Operand> auto map(Function function, const Operand&... operand) {
  static_assert((detail::array_like<Operand> || ...), "map needs at least one array");
  if constexpr ((detail::array_like<Operand> || ...))
    return detail::lazy_call(detail::user_callable<Function>{function}, operand...);
}

/// `static_cast<T>` of each element.
template <class T, detail::array_like Array> auto cast(const Array& array) {
  if constexpr (detail::arithmetic<T>)
    return detail::lazy_call(detail::convert_to<T>(), detail::without_rounding(array));
  else
    return detail::lazy_call(detail::convert_to<T>(), array);
}

} // namespace vkk

// Above rank 1, `size()` is not the length of the range.
template <class Node, int Rank>
inline constexpr bool std::ranges::disable_sized_range<vkk::expression<Node, Rank>> = Rank > 1;
