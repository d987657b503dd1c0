// The node that reads one of two trees. Unlike `where`, it leaves the other alone, so that one's
// indices may be out of bounds.
#pragma once

#include <vkk/kernel.h>

namespace vkk::detail {

template <class Condition, class Then, class Else> struct choice_node;

template <class Condition, class Then, class Else>
choice_node<Condition, Then, Else> make_choice_node(const Condition& condition, const Then& then,
                                                    const Else& otherwise) {
  static_assert(one_of<typename Then::value_type, typename Else::value_type>);
  return {condition, then, otherwise};
}

template <class Condition, class Then, class Else> struct choice_node {
  using value_type = typename Then::value_type;
  static constexpr bool reduces = Condition::reduces || Then::reduces || Else::reduces;
  Condition condition;
  Then then;
  Else otherwise;

  value_type at(auto... index) const {
    return condition.at(index...) ? then.at(index...) : otherwise.at(index...);
  }
  choice_node for_row(auto...) const { return *this; }
  auto remapped(const auto& extents, const auto& change) const {
    return make_choice_node(condition.remapped(extents, change), then.remapped(extents, change),
                            otherwise.remapped(extents, change));
  }
  void for_each_load(const auto& visit, auto... extent) const {
    condition.for_each_load(visit, extent...);
    then.for_each_load(visit, extent...);
    otherwise.for_each_load(visit, extent...);
  }
  void for_each_read(const auto& visit, auto... index) const {
    condition.for_each_read(visit, index...);
    if (condition.at(index...))
      then.for_each_read(visit, index...);
    else
      otherwise.for_each_read(visit, index...);
  }
#ifdef __VKKC__
  template <int Depth> builtin::array_node describe() const {
    return builtin::array_choice(
        sizeof(value_type), alignof(value_type), condition.template describe<Depth>(),
        then.template describe<Depth>(), otherwise.template describe<Depth>());
  }
#endif
};

template <class Condition, class Then, class Else>
inline constexpr bool has_callable<choice_node<Condition, Then, Else>> =
    (int(has_callable<Condition>) + int(has_callable<Then>) + int(has_callable<Else>)) > 0;

} // namespace vkk::detail
