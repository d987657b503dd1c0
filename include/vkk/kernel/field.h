// Views of one member of every record.
#pragma once

#include <vkk/kernel/view.h>

namespace vkk {

/// A `T` at any address, such as a packed record's member. It converts to and from `T`.
template <class T> class unaligned {
public:
  unaligned() = default;
  unaligned(const T& value) { __builtin_memcpy(bytes_, &value, sizeof(T)); }
  operator T() const { return __builtin_bit_cast(T, bytes_); }

  unaligned& operator=(const T& value) { return *this = unaligned(value); }

#define VKK_COMPOUND(op)                                                                           \
  unaligned& operator op(const auto& other) {                                                      \
    T value = *this;                                                                               \
    value op other;                                                                                \
    return *this = value;                                                                          \
  }
  // clang-format off
  VKK_COMPOUND(+=) VKK_COMPOUND(-=) VKK_COMPOUND(*=) VKK_COMPOUND(/=) VKK_COMPOUND(%=)
  VKK_COMPOUND(&=) VKK_COMPOUND(|=) VKK_COMPOUND(^=) VKK_COMPOUND(<<=) VKK_COMPOUND(>>=)
  // clang-format on
#undef VKK_COMPOUND

        private : unsigned char bytes_[sizeof(T)];
};

namespace detail {

template <class T> struct loaded_as {
  using type = T;
};
template <class T> struct loaded_as<unaligned<T>> {
  using type = T;
};
/// The type that an array's element has in an expression.
template <class T> using loaded = typename loaded_as<T>::type;

template <class T> struct stored_anywhere {
  using type = unaligned<T>;
};
template <class T, auto Count> struct stored_anywhere<T[Count]> {
  using type = typename stored_anywhere<T>::type[Count];
};

template <class Stored, class T, int Rank, int... Axis, class Member, class Record>
auto members_of(const mapping<T, Rank, strided, sequence<int, Axis...>>& records,
                Member Record::* member) {
  constexpr bool is_const = __is_same(T, const T) || __is_same(Member, const Member);
  using element = conditional<is_const, const Stored, Stored>;
  using byte = conditional<is_const, const char, char>;
  constexpr index_t scale = alignof(T) / alignof(Stored);
  // In the C++ ABI of every target, a pointer to a data member is its offset.
  Member remove_const<T>::* own = member;
  auto offset = __builtin_bit_cast(signed_long, own);
  if (offset % signed_long(alignof(Stored)) != 0)
    builtin::fault("this member is packed; use unaligned_field");
  auto* first = reinterpret_cast<element*>(reinterpret_cast<byte*>(records.data) + offset);
  return view_of(mapping<element, Rank, strided>{
      first, {records.extents[Axis]...}, {records.strides[Axis] * scale...}});
}

} // namespace detail

/// As `field`, with `unaligned` elements. It is needed only for a packed member of a record that is
/// itself aligned, which types do not show.
template <detail::viewable Array, class Member, class Record>
auto unaligned_field(Array&& records, Member Record::* member) {
  using stored = typename detail::stored_anywhere<detail::remove_const<Member>>::type;
  return detail::members_of<stored>(records.as_view().mapping().with_strides(), member);
}

/// One member of every record: `field(particles, &Particle::mass)`. In a packed record the
/// elements are `unaligned`.
template <detail::viewable Array, class Member, class Record>
auto field(Array&& records, Member Record::* member) {
  if constexpr (alignof(Member) > alignof(typename decltype(records.as_view())::element_type))
    return vkk::unaligned_field(records, member);
  else
    return detail::members_of<Member>(records.as_view().mapping().with_strides(), member);
}

} // namespace vkk
