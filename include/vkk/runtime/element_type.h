// The type of an array's elements, as far as the runtime checks it.
#pragma once

#include <vkk/common/half.h>
#include <vkk/runtime/export.h>

#include <complex>
#include <cstdint>
#include <string>
#include <type_traits>

namespace vkk {

/// A record is any struct, C array, `std::array` or `vec`; records match by size.
enum class ElementKind : std::uint8_t {
  boolean,
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  float16,
  bfloat16,
  float32,
  float64,
  complex64,
  complex128,
  address,
  record,
};

struct VKK_API ElementType {
  ElementKind kind = ElementKind::float32;
  std::uint32_t size = 4;

  /// For any kind but `record`.
  static ElementType scalar(ElementKind kind);
  static constexpr ElementType record(std::uint32_t size) { return {ElementKind::record, size}; }
  template <class T> static constexpr ElementType of();

  std::string name() const;
  bool operator==(const ElementType&) const = default;
};

template <class T> constexpr ElementType ElementType::of() {
  static_assert(std::is_trivially_copyable_v<T>, "elements must be trivially copyable");
  using Plain = std::remove_cv_t<T>;
  constexpr auto size = static_cast<std::uint32_t>(sizeof(T));
  using Kind = ElementKind;
  if constexpr (std::is_enum_v<Plain>)
    return of<std::underlying_type_t<Plain>>();
  else if constexpr (std::is_same_v<Plain, bool>)
    return {Kind::boolean, size};
  // Plain char is signed in kernels, whatever it is on the host.
  else if constexpr (std::is_integral_v<Plain> &&
                     (std::is_signed_v<Plain> || std::is_same_v<Plain, char>))
    return {size == 1   ? Kind::int8
            : size == 2 ? Kind::int16
            : size == 4 ? Kind::int32
                        : Kind::int64,
            size};
  else if constexpr (std::is_integral_v<Plain>)
    return {size == 1   ? Kind::uint8
            : size == 2 ? Kind::uint16
            : size == 4 ? Kind::uint32
                        : Kind::uint64,
            size};
  else if constexpr (std::is_same_v<Plain, float>)
    return {Kind::float32, size};
  else if constexpr (std::is_same_v<Plain, double>)
    return {Kind::float64, size};
  else if constexpr (std::is_same_v<Plain, half> || detail::native_half<Plain>)
    return {Kind::float16, size};
  else if constexpr (std::is_same_v<Plain, bfloat16>)
    return {Kind::bfloat16, size};
  else if constexpr (std::is_same_v<Plain, std::complex<float>>)
    return {Kind::complex64, size};
  else if constexpr (std::is_same_v<Plain, std::complex<double>>)
    return {Kind::complex128, size};
  else if constexpr (std::is_pointer_v<Plain>)
    return {Kind::address, size};
  else
    return {Kind::record, size};
}

} // namespace vkk
