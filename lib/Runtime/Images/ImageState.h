// An image as the runtime holds it. Its buffer has each layer's levels one after another. Under
// Vulkan those bytes are imaginary, and serve to find hazards and overlaps.
#pragma once

#include "Launch/Geometry.h"
#include <vkk/runtime/image.h>

namespace vkk::runtime {

struct ImageShape {
  ImageFormat format{};
  unsigned rank = 0;
  std::array<int, 3> size{1, 1, 1};
  int layers = 1, levels = 1;
  bool is_cube = false;

  /// Throws if no image can be so.
  static ImageShape checked(ImageFormat format, const Size3 &size, ImageOptions options);

  int extent(unsigned axis, int level) const { return detail::level_extent(size[axis], level); }
  /// Of one layer.
  std::int64_t level_bytes(int level) const;
  /// From the start of a layer.
  std::int64_t level_offset(int level) const;
  std::int64_t layer_bytes() const { return level_offset(levels); }
  ByteSpan span_of(const ImagePart &part) const;
};

/// What the device can do with an image's format and usage.
struct ImageAbilities {
  bool samples = true, filters = true, loads = true, stores = true;
  bool copies_in = true, copies_out = true;
};

struct ImageState {
  std::shared_ptr<DeviceState> device; ///< First, since it must outlive the buffer.
  ImageShape shape;
  ImageAbilities can;
  std::shared_ptr<Buffer> buffer;
};

} // namespace vkk::runtime
