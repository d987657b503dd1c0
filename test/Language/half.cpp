// Conversions to half and bfloat16 round once, to nearest even. Those from them are exact.
// ALSO-ON-OPENCL:
// RUN: %python %S/Inputs/half.py %s %t %cxx
#include <bit>
#include <cstdint>
#include <limits>
#include <vkk/kernel.h>

using vkk::bfloat16, vkk::half, vkk::view;

static_assert(sizeof(half) == 2 && sizeof(bfloat16) == 2);
static_assert(half(1.5) + bfloat16(2) == 3.5F);

using half_limits = std::numeric_limits<half>;
using bfloat16_limits = std::numeric_limits<bfloat16>;
static_assert(half_limits::lowest() == -65504 && half_limits::min() == 0x1p-14F);
static_assert(half_limits::epsilon() == 0x1p-10F && half_limits::quiet_NaN().bits == 0x7e00);
static_assert(bfloat16_limits::max() == 0x1.fep127F && bfloat16_limits::epsilon() == 0x1p-7F);

[[vkk::kernel]] void widen(view<unsigned, 2> out) {
  auto bits = static_cast<std::uint16_t>(vkk::global_id());
  out(bits, 0) = std::bit_cast<unsigned>(float(half::from_bits(bits)));
  out(bits, 1) = std::bit_cast<unsigned>(float(bfloat16::from_bits(bits)));
}

template <class T> [[vkk::kernel]] void narrow(view<const T> values, view<std::uint16_t, 2> out) {
  int i = vkk::global_id();
  reinterpret_cast<half&>(out(i, 0)) = values[i];
  reinterpret_cast<bfloat16&>(out(i, 1)) = values[i];
}
VKK_EXPORT(from_float32, narrow<float>);
VKK_EXPORT(from_float64, narrow<double>);
VKK_EXPORT(from_int32, narrow<std::int32_t>);
VKK_EXPORT(from_uint32, narrow<std::uint32_t>);
VKK_EXPORT(from_int64, narrow<std::int64_t>);

[[vkk::kernel]] void accumulate(view<const half> steps, view<half> total) {
  for (half step : steps)
    total[0] += step;
  total[1] *= steps[0];
  total[2] = bfloat16(steps[1]);
}
