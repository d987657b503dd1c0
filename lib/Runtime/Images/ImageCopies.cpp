// An image's transfers. The device copies between it and a dense array, and any other array goes
// through one of those.
#include "Api/Access.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"

#include <algorithm>

namespace vkk {

using namespace runtime;

namespace {

bool is_whole_texel(ElementType type, ImageFormat format) {
  return type == ElementType::record(texel_bytes(format));
}

Shape without_ones(const Shape &shape) {
  Shape kept;
  for (std::int64_t extent : shape)
    if (extent != 1)
      kept.push_back(extent);
  return kept;
}

/// Of an array with so many elements for each texel.
Shape shape_with(const Image &image, std::int64_t channels) {
  return {image.layers(), image.extent(2), image.extent(1), image.extent(0), channels};
}

/// Whether the array lacks only the last of four channels. Throws if it does not suit the image.
bool lacks_alpha(const Image &image, const Array &array) {
  if (array.queue().device() != image.queue().device())
    refuse("a copy's image and array are on two devices");
  std::int64_t channels = texel_bytes(image.format()) / array.type().size;
  auto has_channels = [&](std::int64_t count) {
    return without_ones(array.shape()) == without_ones(shape_with(image, count));
  };
  if (!has_channels(channels) && !(channels == 4 && has_channels(3)))
    refuse("an array of shape ", shape_name(array.shape()), " does not suit an image of ",
           format_name(image.format()), " and of shape ", shape_name(image.shape()));
  return !has_channels(channels);
}

/// The first three channels of a dense array, in the shape of another.
Array colours_of(const Array &dense, const Shape &shape) {
  Geometry geometry = dense_geometry(dense.type(), shape, Order::row_major);
  for (std::size_t axis = 0; axis < shape.size(); ++axis)
    if (geometry.byte_strides[axis] != dense.type().size)
      geometry.byte_strides[axis] = geometry.byte_strides[axis] / 3 * 4;
  return dense.viewed(geometry);
}

/// The bytes of a channel that a kernel reads as 1.
std::vector<std::byte> channel_of_one(ImageFormat format) {
  auto bytes = static_cast<unsigned>(detail::channel_bytes_of(format));
  std::uint32_t bits = 1;
  switch (detail::encoding_of(format)) {
  case detail::encoding::real: bits = bytes == 2 ? 0x3C00 : 0x3F800000; break;
  case detail::encoding::snorm: bits = (1U << (8 * bytes - 1)) - 1; break;
  case detail::encoding::srgb:
  case detail::encoding::unorm: bits = ~0U; break;
  default: break;
  }
  std::span low = std::as_bytes(std::span(&bits, 1)).first(bytes);
  return {low.begin(), low.end()};
}

bool is_in_reach(const Array &array) {
  return is_dense(array.geometry(), Order::row_major) && array.geometry().byte_offset % 16 == 0;
}

Array dense_array_for(const Image &image, Memory memory = Memory::device) {
  return {image.queue(), channel_type(image.format()), image.shape(), {.memory = memory}};
}

/// What a copy passes through if the device cannot use `texels` as they are.
Array stand_in_for(const Image &image, const Array &texels) {
  return lacks_alpha(image, texels) ? dense_array_for(image)
                                    : Array(image.queue(), texels.type(), texels.shape());
}

Event copy_dense(const Image &image, const Array &dense, bool to_image) {
  const ImageState &state = Access::state(image);
  if (!(to_image ? state.can.copies_in : state.can.copies_out))
    fail(ErrorCode::unsupported, "this image of ", format_name(image.format()),
         " cannot be copied ", to_image ? "to" : "from",
         ": it lacks that transfer usage, or its format is opaque");
  ImagePart part = Access::part(image.level(0));
  ByteSpan span = state.shape.span_of(part);
  TexelCopy copy{{state.buffer.get(), static_cast<std::uint64_t>(span.begin),
                  static_cast<std::uint64_t>(span.end - span.begin), to_image},
                 {Access::buffer(dense).get(),
                  static_cast<std::uint64_t>(dense.geometry().byte_offset), image.size_bytes(),
                  !to_image},
                 state.shape,
                 part};
  auto lock = state.device->lock();
  QueueState &queue = state.device->queue(Access::queue(image.queue()));
  queue.check_takes_images();
  return Access::make_event(image.queue(),
                            queue.copy_texels(lock, state.buffer, Access::buffer(dense), copy));
}

void check_host_bytes(const Image &image, std::size_t bytes) {
  if (bytes != image.size_bytes())
    refuse("the image's first level has ", image.size_bytes(), " bytes (",
           shape_name(image.shape()), " of ", channel_type(image.format()).name(),
           "), but the host memory has ", bytes);
}

} // namespace

void Image::require_type(ElementType host_type) const {
  if (host_type != channel_type(format()) && !is_whole_texel(host_type, format()))
    refuse("an image of ", format_name(format()), " holds ", channel_type(format()).name(),
           ", not ", host_type.name());
}

Event Image::copy_from(const Array &texels) const {
  require_type(texels.type());
  bool has_three = lacks_alpha(*this, texels);
  if (!has_three && is_in_reach(texels))
    return copy_dense(*this, texels, true);
  Array dense = stand_in_for(*this, texels);
  if (has_three)
    dense.fill_bytes(channel_of_one(format()));
  (has_three ? colours_of(dense, texels.shape()) : dense).copy_from(texels);
  return copy_dense(*this, dense, true);
}

Event Image::copy_to(const Array &texels) const {
  require_type(texels.type());
  bool has_three = lacks_alpha(*this, texels);
  if (!has_three && is_in_reach(texels))
    return copy_dense(*this, texels, false);
  Array dense = stand_in_for(*this, texels);
  copy_dense(*this, dense, false);
  return texels.on(queue_).copy_from(has_three ? colours_of(dense, texels.shape()) : dense);
}

Event Image::upload_bytes(std::span<const std::byte> bytes) const {
  check_host_bytes(*this, bytes.size());
  Array staging = dense_array_for(*this, Memory::pinned);
  std::ranges::copy(bytes, static_cast<std::byte *>(staging.data()));
  return copy_dense(*this, staging, true);
}

void Image::download_bytes(std::span<std::byte> bytes) const {
  check_host_bytes(*this, bytes.size());
  Array staging = dense_array_for(*this, Memory::pinned);
  copy_dense(*this, staging, false).wait();
  std::copy_n(static_cast<const std::byte *>(staging.data()), bytes.size(), bytes.begin());
}

Event Image::zero() const {
  Array zeros = dense_array_for(*this);
  Event last = zeros.zero();
  for (int each = 0; each < levels(); ++each)
    last = copy_dense(level(each), zeros, true);
  return last;
}

} // namespace vkk
