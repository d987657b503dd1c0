// Turns a texel in memory into numbers and back, as a GPU's texture unit would.
#pragma once

#include <vkk/common/image_format.h>
#include <vkk/kernel/vec.h>

namespace vkk::detail {

/// Red, green, blue and alpha, as `float`, `int` or `unsigned`.
template <class Channel> using rgba = vec<Channel, 4>;

using texel_half_word [[gnu::may_alias]] = unsigned short;
using texel_word [[gnu::may_alias]] = unsigned;

/// A NaN becomes `low`.
inline float clamped(float value, float low, float high) {
  return value > low ? (value < high ? value : high) : low;
}

/// Of a float with no sign, five bits of exponent, and a fraction of that width.
inline float from_small_float(unsigned bits, int width) {
  if (bits >> width == 0)
    return float(bits) * __builtin_bit_cast(float, unsigned(113 - width) << 23);
  unsigned wide = (bits << (23 - width)) + (112U << 23);
  return __builtin_bit_cast(float, bits >> width == 31 ? wide | 0x7F800000 : wide);
}

inline unsigned to_small_float(float value, int width) {
  unsigned bits = __builtin_bit_cast(unsigned, value) & 0x7FFFFFFF;
  unsigned infinity = 31U << width;
  if (bits > 0x7F800000)
    return infinity | 1U << (width - 1);
  if (bits < 113U << 23)
    return unsigned(__builtin_rintf(__builtin_bit_cast(float, bits) *
                                    __builtin_bit_cast(float, unsigned(141 + width) << 23)));
  int dropped = 23 - width;
  bits -= 112U << 23;
  unsigned rounded = (bits + (1U << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
  return rounded < infinity ? rounded : infinity;
}

inline float from_srgb(float value) {
  return value <= 0.04045f
             ? value * (1 / 12.92f)
             : __builtin_exp2f(2.4f * __builtin_log2f((value + 0.055f) * (1 / 1.055f)));
}

inline float to_srgb(float value) {
  return value <= 0.0031308f
             ? value * 12.92f
             : 1.055f * __builtin_exp2f(__builtin_log2f(value) * (1 / 2.4f)) - 0.055f;
}

/// The bits of a channel, by its position in memory.
inline int channel_width(ImageFormat format, int position) {
  if (channel_bytes_of(format) != 0)
    return 8 * channel_bytes_of(format);
  if (format == ImageFormat::rg11b10_float)
    return position == 2 ? 10 : 11;
  return position == 3 ? 2 : 10;
}

inline unsigned all_ones(int width) { return ~0U >> (32 - width); }
inline int sign_extended(unsigned bits, int width) {
  return int(bits << (32 - width)) >> (32 - width);
}

template <class Channel> Channel decode_channel(unsigned bits, int width, encoding numbers) {
  if constexpr (one_of<Channel, unsigned>) {
    return bits;
  } else if constexpr (one_of<Channel, int>) {
    return sign_extended(bits, width);
  } else if (numbers != encoding::real) {
    bool is_signed = numbers == encoding::snorm;
    float fraction = float(is_signed ? sign_extended(bits, width) : int(bits)) /
                     float(all_ones(is_signed ? width - 1 : width));
    return numbers == encoding::srgb ? from_srgb(fraction) : fraction < -1 ? -1 : fraction;
  } else if (width == 32) {
    return __builtin_bit_cast(float, bits);
  } else {
    float magnitude = from_small_float(bits & 0x7FFF, width == 16 ? 10 : width - 5);
    return bits >> 15 != 0 ? -magnitude : magnitude;
  }
}

inline unsigned encode_float(float value, int width, encoding numbers) {
  if (numbers == encoding::snorm)
    return unsigned(int(
        __builtin_rintf(clamped(value == value ? value : 0, -1, 1) * float(all_ones(width - 1)))));
  if (numbers != encoding::real) {
    float fraction = clamped(value, 0, 1);
    return unsigned(__builtin_rintf((numbers == encoding::srgb ? to_srgb(fraction) : fraction) *
                                    float(all_ones(width))));
  }
  unsigned bits = __builtin_bit_cast(unsigned, value);
  if (width == 32)
    return bits;
  if (width == 16)
    return to_small_float(value, 10) | (bits >> 31) << 15;
  return value < 0 ? 0 : to_small_float(value, width - 5);
}

/// Alpha is linear in every format.
inline encoding channel_encoding(ImageFormat format, int position) {
  return position == 3 && encoding_of(format) == encoding::srgb ? encoding::unorm
                                                                : encoding_of(format);
}

/// Goes from the order of the channels in memory to red first, or back.
template <class Channel> rgba<Channel> reordered(rgba<Channel> texel, ImageFormat format) {
  bool swaps = order_of(format) == channel_order::blue_first;
  return {swaps ? texel.z : texel.x, texel.y, swaps ? texel.x : texel.z, texel.w};
}

/// The loops over channels keep the code of a format that is chosen at run time short.
template <class Channel> rgba<Channel> decode_texel(const unsigned char* at, ImageFormat format) {
  const auto* words = reinterpret_cast<const texel_word*>(at);
  rgba<Channel> texel(0);
  for (int position = channels_of(format) - 1; position >= 0; --position) {
    int width = channel_width(format, position);
    unsigned bits = width == 8    ? at[position]
                    : width == 16 ? reinterpret_cast<const texel_half_word*>(at)[position]
                    : width == 32 ? words[position]
                                  : *words >> position * channel_width(format, 0) & all_ones(width);
    Channel value = decode_channel<Channel>(bits, width, channel_encoding(format, position));
    texel = {value, texel.x, texel.y, channels_of(format) == 4 ? texel.z : 1};
  }
  return reordered(texel, format);
}

/// Integers must fit.
template <class Channel>
void encode_texel(unsigned char* at, ImageFormat format, rgba<Channel> texel) {
  auto* words = reinterpret_cast<texel_word*>(at);
  texel = reordered(texel, format);
  unsigned packed = 0;
  for (int position = 0; position < channels_of(format); ++position) {
    int width = channel_width(format, position);
    unsigned bits = 0;
    if constexpr (one_of<Channel, float>)
      bits = encode_float(texel.x, width, channel_encoding(format, position));
    else
      bits = unsigned(texel.x);
    if (width == 8)
      at[position] = static_cast<unsigned char>(bits);
    else if (width == 16)
      reinterpret_cast<texel_half_word*>(at)[position] = static_cast<unsigned short>(bits);
    else if (width == 32)
      words[position] = bits;
    else
      packed |= bits << position * channel_width(format, 0);
    texel = {texel.y, texel.z, texel.w, 0};
  }
  if (channel_bytes_of(format) == 0)
    *words = packed;
}

/// Devices differ in what they do with an integer that is too large for its channel.
template <class Channel> rgba<Channel> saturated(rgba<Channel> texel, ImageFormat format) {
  if constexpr (one_of<Channel, float>) {
    return texel;
  } else {
    constexpr bool is_signed = one_of<Channel, int>;
    auto high = Channel(all_ones(8 * channel_bytes_of(format) - (is_signed ? 1 : 0)));
    Channel low = is_signed ? ~high : 0;
    return lanewise([=](Channel value) { return value < low    ? low
                                                : value > high ? high
                                                               : value; },
                    texel);
  }
}

} // namespace vkk::detail
