// The types in which operands meet. docs/arrays.md has the table.
#pragma once

#include <vkk/kernel/arrays/temporaries.h>
#include <vkk/kernel/math.h>

namespace vkk::detail {

template <class Operand> using element_type = typename element_of<Operand>::type;

template <class T>
concept complex_like = requires(T value) {
  { value.imag() } -> floating;
};

/// The floating-point type that an array computes in, or int.
template <class Operand> auto real_of() {
  using T = element_type<Operand>;
  if constexpr (array_like<Operand> && complex_like<T>)
    return typename T::value_type();
  else if constexpr (array_like<Operand> && storage_float<T>)
    return 0.0F;
  else if constexpr (array_like<Operand> && floating<T>)
    return T();
  else
    return 0;
}

/// Whether an operand has elements that a `_Float16` cannot hold.
template <class Operand, class T = element_type<Operand>>
concept exceeds_half = array_like<Operand> && (storage_float<T> || (integer<T> && sizeof(T) > 1));

/// Whether the floating-point arrays among the operands all hold `T`.
template <class T, class... Operand>
concept only_reals_are =
    ((one_of<element_type<Operand>, T> == floating<decltype(real_of<Operand>())> ||
      !array_like<Operand>) &&
     ...);

/// `value` rounded to `Narrow`, unless that would leave only zero or infinity.
template <class Narrow, class T> float rounded_to(const T& value) {
  float rounded = Narrow(value);
  return rounded == 0 || __builtin_isinf(rounded) ? static_cast<float>(value) : rounded;
}

enum class purpose { compute, compare };

/// As in NumPy, a number takes the type of the floating-point arrays that it meets, so `a * 0.5`
/// on floats needs no doubles. Arithmetic on 16-bit floats is done in float, so there a float, such
/// as their sum, is left as it is.
template <purpose For, class... All, class Operand> decltype(auto) adapt(const Operand& operand) {
  using found = decltype((real_of<All>() + ...));
  constexpr bool widens_half = (exceeds_half<All> || ...);
  using real = conditional<native_half<found> && widens_half, float, found>;
  constexpr bool may_round = For == purpose::compare || !one_of<Operand, float>;
  if constexpr (array_like<Operand> && native_half<element_type<Operand>> && widens_half)
    return vkk::cast<float>(operand);
  else if constexpr (array_like<Operand> || !number_like<Operand>)
    return operand;
  else if constexpr (!floating<real> && native_half<Operand> && widens_half)
    return static_cast<float>(operand);
  else if constexpr (!floating<real>)
    return operand;
  else if constexpr (may_round && only_reals_are<half, All...>)
    return rounded_to<half>(+operand);
  else if constexpr (may_round && only_reals_are<bfloat16, All...>)
    return rounded_to<bfloat16>(+operand);
  else
    return static_cast<real>(operand);
}

/// An array, or a value that can stand for every element of one.
template <class T>
concept array_operand = array_like<T> || __is_trivially_copyable(T);

template <class... T>
concept array_operands = (array_like<T> || ...) && (array_operand<T> && ...);

template <class T> struct complex_parts {
  using real = int;
  template <class Real> using with_real = Real;
};
template <template <class> class Complex, class Part>
  requires complex_like<Complex<Part>>
struct complex_parts<Complex<Part>> {
  using real = Part;
  template <class Real> using with_real = Complex<Real>;
};

/// `operand` with the precision of the floating-point arrays, or else of the complex scalar.
template <class... All, class Operand> auto in_common_precision(const Operand& operand) {
  using of_arrays = decltype((real_of<All>() + ...));
  using of_scalars = decltype((typename complex_parts<All>::real() + ...));
  using real = decltype(0.0F + conditional<floating<of_arrays>, of_arrays, of_scalars>());
  using common = typename complex_parts<element_type<Operand>>::template with_real<real>;
  if constexpr (array_like<Operand>)
    return vkk::cast<common>(operand);
  else
    return static_cast<common>(operand);
}

/// `std::complex` meets only numbers of its own precision, where NumPy promotes.
template <class Function, class... Operand>
concept mixes_precisions =
    (floating<typename complex_parts<element_type<Operand>>::real> || ...) &&
    ((complex_like<element_type<Operand>> || number_like<element_type<Operand>>) && ...) &&
    !requires(const Operand&... operand) {
      Function()(
          some<element_type<plain<decltype(adapt<purpose::compute, Operand...>(operand))>>>()...);
    };

template <class Function, class... Operand> auto elementwise(const Operand&... operand) {
  if constexpr (mixes_precisions<Function, Operand...>)
    return lazy_call(Function(), in_common_precision<Operand...>(operand)...);
  else
    return lazy_call(Function(), adapt<purpose::compute, Operand...>(operand)...);
}

template <class Operand>
concept signed_array = array_like<Operand> && signed_integer<element_type<Operand>>;

/// Whether C++ converts an array's signed elements to an unsigned type.
template <class A, class B>
concept loses_sign =
    (signed_array<A> || signed_array<B>) && mixes_signs<element_type<A>, element_type<B>>;

template <class T> struct parts_of {
  using promoted = decltype(+T());
  using real = conditional<integer<promoted>, float, promoted>;
  using whole = conditional<integer<promoted>, promoted, int>;
};
template <class Real, class Whole> struct parts_of<exact<Real, Whole>> : exact<Real, Whole> {};

template <class T>
concept exact_or_number = is_exact<T> || number_like<T>;

template <class T>
concept exceeds_float = is_exact<T> || (index_like<T> && sizeof(T) >= 4);

template <class A, class B>
using exact_for = exact<decltype(typename parts_of<A>::real() + typename parts_of<B>::real()),
                        decltype(typename parts_of<A>::whole() + typename parts_of<B>::whole())>;

/// Whether C++ would round an integer to meet the other. Beside a plain double NumPy does so too.
template <class A, class B>
concept needs_exact = exact_or_number<A> && exact_or_number<B> &&
                      (exceeds_float<A> || exceeds_float<B>) && !(index_like<A> && index_like<B>) &&
                      !one_of<A, double, long double> && !one_of<B, double, long double>;

/// `value` in `Common`, which may be exact.
template <class Common, class T> Common promoted_to(const T& value) {
  if constexpr (!is_exact<Common>)
    return static_cast<Common>(value);
  else if constexpr (is_exact<T>)
    return Common::of(value);
  else
    return Common::of(+value);
}

/// A comparison of the values themselves, whatever their types.
template <class Relation> struct compare_values {
  template <class A, class B>
    requires(is_exact<A> || is_exact<B> || requires(A a, B b) { Relation()(a, b); })
  auto operator()(const A& a, const B& b) const {
    if constexpr (needs_exact<A, B>) {
      auto x = promoted_to<exact_for<A, B>>(a), y = promoted_to<exact_for<A, B>>(b);
      return x.rounded == y.rounded ? Relation()(x.excess, y.excess)
                                    : Relation()(x.rounded, y.rounded);
    } else if constexpr (is_exact<A> || is_exact<B>) {
      return Relation()(static_cast<double>(a), static_cast<double>(b));
    } else if constexpr (mixes_signs<A, B>) {
      return compare_integers(Relation(), +a, +b);
    } else {
      return Relation()(a, b);
    }
  }
};

/// As `adapt`, for a function that takes exact numbers. Beside one, an integer stays an integer.
template <purpose For, class... All, class Operand>
decltype(auto) adapt_exactly(const Operand& operand) {
  constexpr bool has_exact = (keeps_exact<All> || ...) && (number_like<element_type<All>> && ...);
  if constexpr (has_exact && (keeps_exact<Operand> || index_like<Operand>))
    return without_rounding(operand);
  else
    return adapt<For, All...>(operand);
}

template <purpose For, class Function, class... Operand>
auto exact_elementwise(const Operand&... operand) {
  return with_rounding(lazy_call(Function(), adapt_exactly<For, Operand...>(operand)...));
}

} // namespace vkk::detail
