// The few type traits that the headers need. <type_traits> alone would take longer to parse than
// all of <vkk/kernel.h>.
#pragma once

#include <vkk/common/long.h>

namespace vkk::detail {

template <class T, class... Options>
concept one_of = (__is_same(T, Options) || ...);

template <class T>
concept integer = one_of<T, int, unsigned, long, unsigned long, long long, unsigned long long,
                         short, unsigned short, char, signed char, unsigned char, bool, wchar_t,
                         char8_t, char16_t, char32_t>;

template <class T>
concept signed_integer = integer<T> && T(-1) < T(0);

// Before version 13, g++ defines the macro for Arm but has the type only for x86.
#if defined(__FLT16_MAX__) && (defined(__clang__) || __GNUC__ >= 13 || defined(__x86_64__))
template <class T>
concept native_half = __is_same(T, _Float16);
#else
template <class T>
concept native_half = false;
#endif

template <class T>
concept floating = one_of<T, float, double, long double> || native_half<T>;

template <class T>
concept arithmetic = integer<T> || floating<T>;

/// Ruling arrays out first spares the compiler from building the expression `+array`.
template <class T>
concept has_rank = requires { T::rank; };

/// A number, or what stands for one: an unscoped enum or a `spec`.
template <class T>
concept number_like = !has_rank<T> && requires(T value) {
  { +value } -> arithmetic;
};

/// An integer, or what stands for one: an unscoped enum or a `spec<int>`.
template <class T>
concept index_like = !has_rank<T> && requires(T value) {
  { +value } -> integer;
};

template <class T> struct without_const {
  using type = T;
};
template <class T> struct without_const<const T> {
  using type = T;
};
template <class T> using remove_const = typename without_const<T>::type;

template <class T> struct without_reference {
  using type = T;
};
template <class T> struct without_reference<T&> : without_reference<T> {};
template <class T> struct without_reference<T&&> : without_reference<T> {};
template <class T> using plain = remove_const<typename without_reference<T>::type>;

template <bool Condition, class Then, class Else> struct choice {
  using type = Then;
};
template <class Then, class Else> struct choice<false, Then, Else> {
  using type = Else;
};
template <bool Condition, class Then, class Else>
using conditional = typename choice<Condition, Then, Else>::type;

/// The unsigned type, of at least 32 bits, in which arithmetic on `T` wraps.
template <class T> using word_for = conditional<sizeof(T) <= 4, unsigned, unsigned_long>;

/// Keeps a parameter out of template argument deduction.
template <class T> using identity = conditional<true, T, T>;

template <class T, int... I> struct sequence {};

/// `sequence<int, 0, ..., N - 1>`. Code expanded over it needs no unrolling to stay in registers.
#if __has_builtin(__make_integer_seq)
template <int N> using indices = __make_integer_seq<sequence, int, N>;
#else
template <int N> using indices = sequence<int, __integer_pack(N)...>;
#endif

} // namespace vkk::detail
