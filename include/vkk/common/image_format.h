// How the texels of an image lie in memory.
#pragma once

namespace vkk {
namespace detail {

enum class encoding : unsigned char { unorm, snorm, srgb, real, uint, sint };
enum class channel_order : unsigned char { red_first, blue_first, depth, unknown };

/// `bytes` are those of one channel, or 0 if the channels share a word.
constexpr unsigned format_code(unsigned channels, unsigned bytes, encoding numbers,
                               channel_order order) {
  return channels | bytes << 4 | unsigned(numbers) << 8 | unsigned(order) << 12;
}

} // namespace detail

// Each row has the name, the operands of format_code, and Vulkan's name.
// clang-format off
#define VKK_FORMATS_OF(X, bits, suffix, numbers, SUFFIX) \
  X(r##bits##_##suffix, 1, (bits) / 8, numbers, red_first, R##bits##_##SUFFIX) \
  X(rg##bits##_##suffix, 2, (bits) / 8, numbers, red_first, R##bits##G##bits##_##SUFFIX) \
  X(rgba##bits##_##suffix, 4, (bits) / 8, numbers, red_first, \
    R##bits##G##bits##B##bits##A##bits##_##SUFFIX)
#define VKK_IMAGE_FORMATS(X) \
  VKK_FORMATS_OF(X, 8, unorm, unorm, UNORM) VKK_FORMATS_OF(X, 8, snorm, snorm, SNORM) \
  VKK_FORMATS_OF(X, 8, uint, uint, UINT) VKK_FORMATS_OF(X, 8, sint, sint, SINT) \
  VKK_FORMATS_OF(X, 16, unorm, unorm, UNORM) VKK_FORMATS_OF(X, 16, snorm, snorm, SNORM) \
  VKK_FORMATS_OF(X, 16, uint, uint, UINT) VKK_FORMATS_OF(X, 16, sint, sint, SINT) \
  VKK_FORMATS_OF(X, 16, float, real, SFLOAT) VKK_FORMATS_OF(X, 32, uint, uint, UINT) \
  VKK_FORMATS_OF(X, 32, sint, sint, SINT) VKK_FORMATS_OF(X, 32, float, real, SFLOAT) \
  X(rgba8_srgb, 4, 1, srgb, red_first, R8G8B8A8_SRGB) \
  X(bgra8_unorm, 4, 1, unorm, blue_first, B8G8R8A8_UNORM) \
  X(bgra8_srgb, 4, 1, srgb, blue_first, B8G8R8A8_SRGB) \
  X(rgb10a2_unorm, 4, 0, unorm, red_first, A2B10G10R10_UNORM_PACK32) \
  X(rg11b10_float, 3, 0, real, red_first, B10G11R11_UFLOAT_PACK32) \
  X(depth16_unorm, 1, 2, unorm, depth, D16_UNORM) \
  X(depth32_float, 1, 4, real, depth, D32_SFLOAT)
// clang-format on

/// Such as `rgba8_unorm`, `rg16_float` and `r32_uint`. docs/images.md lists them.
enum class ImageFormat : unsigned { // A kernel gets it as a word.
#define VKK_ENUMERATOR(name, channels, bytes, numbers, order, vulkan)                              \
  name = detail::format_code(channels, bytes, detail::encoding::numbers,                           \
                             detail::channel_order::order),
  VKK_IMAGE_FORMATS(VKK_ENUMERATOR)
  /// Of an engine's texture that is compressed or has a stencil. It can only be sampled.
  VKK_ENUMERATOR(opaque, 4, 0, unorm, unknown, )
#undef VKK_ENUMERATOR
};

namespace detail {

constexpr int channels_of(ImageFormat format) { return int(unsigned(format) & 15); }
constexpr int channel_bytes_of(ImageFormat format) { return int(unsigned(format) >> 4 & 15); }
constexpr encoding encoding_of(ImageFormat format) { return encoding(unsigned(format) >> 8 & 15); }
constexpr channel_order order_of(ImageFormat format) {
  return channel_order(unsigned(format) >> 12);
}

constexpr int level_extent(int extent, int level) {
  return extent >> level > 0 ? extent >> level : 1;
}

} // namespace detail

constexpr int texel_bytes(ImageFormat format) {
  int bytes = detail::channels_of(format) * detail::channel_bytes_of(format);
  return bytes != 0 ? bytes : 4;
}

struct ImageOptions {
  int layers = 1;
  int levels = 1;    ///< Each has half the extents of the one before, rounded down.
  bool cube = false; ///< It has six square layers: +x, -x, +y, -y, +z and -z.
};

} // namespace vkk
