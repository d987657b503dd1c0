// Typed arrays, and what the launchers that `vkkc --header` writes are made of. See docs/cmake.md.
#pragma once

#include <vkk/runtime/error.h>
#include <vkk/runtime/image.h>
#include <vkk/runtime/kernel.h>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <new>

namespace vkk {

/// An Array whose element type and rank a launcher checks when the host program is compiled.
template <class T, std::size_t Rank = 1> class ArrayOf : public Array {
public:
  /// Throws if `array` has another type or rank.
  explicit ArrayOf(Array array) : Array(std::move(array)) {
    if (type() != ElementType::of<T>() || rank() != Rank)
      throw Error(ErrorCode::invalid_argument, "an array of " + type().name() + " with rank " +
                                                   std::to_string(rank()) + " is not one of " +
                                                   ElementType::of<T>().name() + " with rank " +
                                                   std::to_string(Rank));
  }

  static ArrayOf empty(const Queue& queue, const Shape& shape, ArrayOptions options = {}) {
    return ArrayOf(Array::empty<T>(queue, shape, options));
  }
  static ArrayOf zeros(const Queue& queue, const Shape& shape, ArrayOptions options = {}) {
    return ArrayOf(Array::zeros<T>(queue, shape, options));
  }
  static ArrayOf from(const Queue& queue, std::span<const T> values, const Shape& shape,
                      ArrayOptions options = {}) {
    return ArrayOf(Array::from(queue, values, shape, options));
  }
  static ArrayOf from(const Queue& queue, std::span<const T> values)
    requires(Rank == 1)
  {
    return ArrayOf(Array::from(queue, values));
  }

  std::vector<T> to_vector() const { return Array::to_vector<T>(); }
};

namespace launcher {

/// `n`, `{width, height}`, or a whole `vkk::Launch`.
struct Range {
  Launch launch;

  Range(const Launch& whole) : launch(whole) {}
  Range(const Size3& global) : launch{.global = global} {}
  template <std::integral... Numbers>
    requires std::constructible_from<Size3, Numbers...> && (sizeof...(Numbers) > 0)
  Range(Numbers... global) : launch{.global = Size3(global...)} {}
};

// A layout describes a kernel's type: it is a scalar, a sequence, or an heir of record.

template <class T, class Layout>
concept laid_out_as =
    std::is_trivially_copy_constructible_v<std::remove_all_extents_t<T>> &&
    Layout::template admits<std::remove_cv_t<T>> && Layout::template matches<std::remove_cv_t<T>>();

template <ElementKind Kind> struct scalar {
  static constexpr bool is_real = Kind >= ElementKind::float16 && Kind <= ElementKind::float64;
  static constexpr bool is_integer = Kind >= ElementKind::int8 && Kind <= ElementKind::uint64;

  /// The runtime converts these, and refuses an integer that does not fit.
  template <class T>
  static constexpr bool converts =
      !std::is_same_v<T, bool> &&
      ((is_integer && (std::is_integral_v<T> || std::is_enum_v<T>)) ||
       (is_real && std::is_arithmetic_v<T>) ||
       (Kind == ElementKind::address && std::is_same_v<T, std::uint64_t>));
  template <class T> static constexpr bool admits = std::is_trivially_copyable_v<T>;
  template <class T> static constexpr bool matches() { return ElementType::of<T>().kind == Kind; }
  template <class T> static void check_bits() {}
};

template <class Element, std::size_t Count, std::size_t Bytes> struct sequence {
  template <class T> static constexpr bool converts = false;
  template <class T>
  static constexpr bool admits = !std::is_pointer_v<T> && requires(T& values) { values[0]; };
  template <class T> static constexpr bool matches() {
    using Given = std::remove_reference_t<decltype(std::declval<T&>()[0])>;
    return sizeof(T) == Bytes && Count * sizeof(Given) <= Bytes && laid_out_as<Given, Element>;
  }
  template <class T> static void check_bits() {
    Element::template check_bits<std::remove_cvref_t<decltype(std::declval<T&>()[0])>>();
  }
};

/// Its heir's `matches` is a list of static_asserts, which name the field that differs. Not
/// every compiler can find a bit-field in a constant expression, so `check_bits` runs, and throws.
struct record {
  template <class T> static constexpr bool converts = false;
  template <class T> static constexpr bool admits = std::is_class_v<T> || std::is_union_v<T>;
  template <class T> static void check_bits() {}
};

/// Whether this host is known to pack bit-fields as kernels do, for those that cannot be checked.
template <class T>
inline constexpr bool packs_bits_as_kernels =
#if defined(__x86_64__) && !defined(_WIN32)
    true;
#else
    false;
#endif

/// Throws `fact` unless what `read` takes from a `T` is just those bits, with that signedness.
template <class T, class Read>
void check_bit_field(std::size_t first, std::size_t width, bool is_signed, const char* fact,
                     Read read) {
  struct alignas(T) Bytes : std::array<unsigned char, sizeof(T)> {};
  auto value_in = [&](const Bytes& bytes) {
    return static_cast<std::int64_t>(read(*std::launder(reinterpret_cast<const T*>(&bytes))));
  };
  Bytes others{};
  others.fill(0xFF);
  bool is_right = true;
  for (std::size_t bit = 0; bit < width; ++bit) {
    Bytes alone{};
    std::size_t at = first + bit;
    alone[at / 8] = static_cast<unsigned char>(1U << at % 8);
    others[at / 8] ^= alone[at / 8];
    // A bool's other bits are padding.
    if (bit != 0 && std::is_same_v<std::invoke_result_t<Read, const T&>, bool>)
      continue;
    std::uint64_t wanted = (is_signed && bit + 1 == width ? ~0ULL : 1ULL) << bit;
    is_right = is_right && value_in(alone) == static_cast<std::int64_t>(wanted);
  }
  if (!is_right || value_in(others) != 0)
    throw Error(ErrorCode::invalid_argument, fact);
}

/// Once for each type. A plain Array has none.
template <class Layout, class T> void check_bits_of(const T& /*value*/) {
  if constexpr (!std::is_same_v<T, Array>) {
    [[maybe_unused]] static const bool is_checked = (Layout::template check_bits<T>(), true);
  }
}
template <class Layout, class T, std::size_t Rank>
void check_bits_of(const ArrayOf<T, Rank>& /*array*/) {
  [[maybe_unused]] static const bool is_checked = (Layout::template check_bits<T>(), true);
}

template <class T, class Layout>
concept value_of = Layout::template converts<T> || laid_out_as<T, Layout>;

template <class T>
concept length = std::integral<T> && !std::same_as<T, bool>;

template <class T, class Layout, std::size_t Rank> inline constexpr bool is_typed_array = false;
template <class T, class Layout, std::size_t Rank>
inline constexpr bool is_typed_array<ArrayOf<T, Rank>, Layout, Rank> = laid_out_as<T, Layout>;

/// A plain Array is checked at the launch instead.
template <class T, class Layout, std::size_t Rank>
concept array_of = std::same_as<T, Array> || is_typed_array<T, Layout, Rank>;

template <class T, class Layout>
concept uniform_of = array_of<T, Layout, 0> || laid_out_as<T, Layout>;

template <std::size_t Size> BundleFile file(std::string_view name, const char (&literal)[Size]) {
  return {name, std::as_bytes(std::span(literal, Size - 1))};
}

inline Bundle load(std::initializer_list<BundleFile> files) {
  return Bundle::from_memory({files.begin(), files.size()});
}

} // namespace launcher
} // namespace vkk
