// Conversions between encodings, to nearest even, for devices that lack a type or round it loosely.
#include "format.h"
#include "instructions.h"

namespace vkk::math {
namespace {

template <class From, class To> typename To::word convert(typename From::word bits) {
  using word = typename To::word;
  word sign = top_bit(bits) ? To::sign : 0;
  auto magnitude = bits & ~From::sign;
  if (magnitude == 0)
    return sign;
  constexpr int gained = To::digits - From::digits;
  if (magnitude >= From::infinity) {
    auto payload = magnitude - From::infinity;
    if (payload == 0)
      return sign | To::infinity;
    if constexpr (gained > 0)
      return sign | To::nan | (word(payload) << gained);
    else
      return sign | To::nan | word(payload >> -gained);
  }
  if constexpr (gained > 0) {
    auto parts = unpack_bits<From>(magnitude);
    return sign | ((word(parts.exponent + To::bias - 1) << To::fraction_bits) +
                   (word(parts.significand) << gained));
  } else {
    // A subnormal is misread here, but is too small for the narrower format either way.
    return sign | round_to_bits<To>((magnitude << From::spare_bits) | From::sign,
                                    int(magnitude >> From::fraction_bits) - From::bias);
  }
}

} // namespace
} // namespace vkk::math

using namespace vkk::math;

extern "C" {
u32 __vkk_f32_to_f16_bits(u32 bits) {
  return device::math_is_tight() ? device::pack_half(from_bits<float>(bits))
                                 : convert<format<float>, binary16>(bits);
}
u32 __vkk_f64_to_f16_bits(u64 bits) { return convert<format<double>, binary16>(bits); }
u32 __vkk_f64_to_f32_bits(u64 bits) { return convert<format<double>, format<float>>(bits); }
u64 __vkk_f32_to_f64_bits(u32 bits) { return convert<format<float>, format<double>>(bits); }
}
