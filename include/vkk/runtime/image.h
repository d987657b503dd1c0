// Images in a device's memory, for a kernel's storage images and textures. See docs/images.md.
#pragma once

#include <vkk/common/image_format.h>
#include <vkk/runtime/kernel.h>

namespace vkk::runtime {

struct ImageState;

struct ImagePart {
  int first_level = 0, levels = 1, first_layer = 0, layers = 1;

  auto operator<=>(const ImagePart&) const = default;
};

} // namespace vkk::runtime

namespace vkk {

/// Such as "rgba8_unorm".
VKK_API std::string_view format_name(ImageFormat format);
/// Throws if there is none.
VKK_API ImageFormat format_named(std::string_view name);
/// Of an array that holds such texels. A format whose channels share a word has `uint32`.
VKK_API ElementType channel_type(ImageFormat format);

/// How `Image::from` reads an array. Its axes are the layers if there are any, then those of the
/// image with x last, and then the channels if there is an axis left.
struct VKK_API TexelAxes {
  unsigned rank = 2;
  bool layered = false, cube = false;
  int levels = 1; ///< The array fills the first.
  /// If absent, the array's type and its number of channels decide.
  std::optional<ImageFormat> format{};
  /// Whether a kernel is to see integers of 8 and 16 bits as they are, and not as fractions.
  bool integers = false;

  /// For an image or a texture.
  static TexelAxes of(const Parameter& parameter);
};

/// A handle, like Array, to an image or to some of its levels and layers.
class VKK_API Image {
public:
  /// With any contents. `size` is `width`, `{width, height}` or `{width, height, depth}`.
  Image(const Queue& queue, ImageFormat format, const Size3& size, ImageOptions options = {});
  /// A copy of the array, on its queue.
  static Image from(const Array& texels, const TexelAxes& axes = {});

  const Queue& queue() const { return queue_; }
  ImageFormat format() const;
  unsigned rank() const;
  /// Of the first level. Axis 0 is x, and past the rank it is 1.
  int extent(unsigned axis) const;
  /// The extents, as a launch takes its range.
  Size3 size() const;
  int layers() const { return part_.layers; }
  int levels() const { return part_.levels; }
  bool is_cube() const;
  /// Whether the device can read its format through a linear sampler.
  bool is_filterable() const;
  /// Of an array that holds the first level. Layers and channels have an axis if there are several.
  Shape shape() const;
  /// Of the first level.
  std::size_t size_bytes() const;

  // Parts of the same image.

  Image level(int first, int count = 1) const;
  Image layer(int first, int count = 1) const;
  /// Its transfers and launches go to another queue of the same device.
  Image on(const Queue& queue) const;

  /// For graphics debuggers.
  void set_name(std::string_view name) const;

  // Transfers, which are of the first level, and convert nothing. An array's elements are channels
  // or whole texels. Three channels serve for four, whose last is then 1.

  Event copy_from(const Array& texels) const;
  Event copy_to(const Array& texels) const;
  Event upload_bytes(std::span<const std::byte> bytes) const;
  void download_bytes(std::span<std::byte> bytes) const;
  /// Of every level.
  Event zero() const;

  template <std::ranges::contiguous_range Values> Event upload(const Values& values) const {
    require_type(ElementType::of<std::ranges::range_value_t<Values>>());
    return upload_bytes(std::as_bytes(std::span(values)));
  }
  template <class T> std::vector<T> to_vector() const {
    require_type(ElementType::of<T>());
    std::vector<T> values(size_bytes() / sizeof(T));
    download_bytes(std::as_writable_bytes(std::span(values)));
    return values;
  }

private:
  friend runtime::Access;
  Image(Queue queue, std::shared_ptr<const runtime::ImageState> state);
  void require_type(ElementType host_type) const;

  Queue queue_;
  std::shared_ptr<const runtime::ImageState> state_;
  runtime::ImagePart part_;
};

namespace detail {

/// The type that a kernel reads and writes the format's channels as.
constexpr ElementKind kernel_channel(ImageFormat format) {
  switch (encoding_of(format)) {
  case encoding::uint: return ElementKind::uint32;
  case encoding::sint: return ElementKind::int32;
  default: return ElementKind::float32;
  }
}

} // namespace detail
} // namespace vkk
