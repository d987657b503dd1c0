// Makes images, and parts of them.
#include "Api/Access.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"

#include <algorithm>
#include <bit>

namespace vkk {

using namespace runtime;

namespace {

/// Far above any device's, and low enough that no count of bytes overflows.
constexpr std::int64_t max_extent = 1 << 19;

void check_part(const char *what, int first, int count, int whole) {
  if (first < 0 || count < 1 || first > whole - count)
    refuse("the image has ", whole, " ", what, whole == 1 ? "" : "s", ", so it has no ", what, " ",
           count == 1 ? concat(first) : concat(first, " to ", std::int64_t{first} + count - 1));
}

ImageFormat format_for(ElementType type, std::int64_t channels, bool integers) {
  auto suffix = [&]() -> const char * {
    using enum ElementKind;
    switch (type.kind) {
    case uint8:
    case uint16: return integers ? "uint" : "unorm";
    case int8:
    case int16: return integers ? "sint" : "snorm";
    case uint32: return "uint";
    case int32: return "sint";
    case float16:
    case float32: return "float";
    default: refuse("no image has channels of ", type.name());
    }
  };
  if (channels < 1 || channels > 4)
    refuse("an image has one to four channels, which are an array's last axis, not ", channels);
  return format_named(concat(channels == 1   ? "r"
                             : channels == 2 ? "rg"
                                             : "rgba",
                             8 * type.size, "_", suffix()));
}

std::shared_ptr<ImageState> make_state(const Queue &queue, const ImageShape &shape) {
  if (shape.format == ImageFormat::opaque)
    refuse("only an engine's image can be opaque");
  DeviceState &device = *Access::device(queue);
  auto state = std::make_shared<ImageState>(ImageState{Access::device(queue), shape, {}, {}});
  auto lock = device.lock();
  QueueState &own = device.queue(Access::queue(queue));
  own.check_takes_images();
  state->buffer = device.driver->make_image(shape, state->can);
  if (state->buffer)
    own.start_image(lock, state->buffer);
  else
    state->buffer = device.allocate(Heap::device,
                                    static_cast<std::uint64_t>(shape.layers * shape.layer_bytes()));
  return state;
}

} // namespace

ImageShape ImageShape::checked(ImageFormat format, const Size3 &size, ImageOptions options) {
  format_name(format);
  ImageShape shape{format, size.dimensions};
  std::span extents = std::span(size.numbers).first(std::min(size.dimensions, 3U));
  if (extents.empty() || std::ranges::min(extents) < 1 || std::ranges::max(extents) > max_extent)
    refuse("an image has one to three extents from 1 to ", max_extent, ", not (",
           join(extents, ", "), ")");
  std::ranges::copy(extents, shape.size.begin());
  shape.is_cube = options.cube;
  shape.layers = options.cube && options.layers == 1 ? 6 : options.layers;
  shape.levels = options.levels;
  if (options.cube && (shape.rank != 2 || shape.size[0] != shape.size[1] || shape.layers % 6 != 0))
    refuse("a cube has six square layers, not ", shape.layers, " of ", join(extents, "x"));
  if (shape.layers < 1 || shape.layers > (shape.rank == 3 ? 1 : max_extent))
    refuse("an image of rank ", shape.rank, " cannot have ", shape.layers, " layers");
  auto most = static_cast<int>(std::bit_width(static_cast<unsigned>(std::ranges::max(shape.size))));
  if (shape.levels < 1 || shape.levels > most)
    refuse("an image of ", join(extents, "x"), " has from 1 to ", most, " levels, not ",
           shape.levels);
  return shape;
}

std::int64_t ImageShape::level_bytes(int level) const {
  return std::int64_t{texel_bytes(format)} * extent(0, level) * extent(1, level) * extent(2, level);
}

std::int64_t ImageShape::level_offset(int level) const {
  std::int64_t offset = 0;
  for (int before = 0; before < level; ++before)
    offset += level_bytes(before);
  return offset;
}

ByteSpan ImageShape::span_of(const ImagePart &part) const {
  std::int64_t stride = layer_bytes();
  return {part.first_layer * stride + level_offset(part.first_level),
          (part.first_layer + part.layers - 1) * stride +
              level_offset(part.first_level + part.levels)};
}

TexelAxes TexelAxes::of(const Parameter &parameter) {
  return {.rank = parameter.rank,
          .layered = parameter.layered,
          .cube = parameter.cube,
          .integers = parameter.type.kind != ElementKind::float32};
}

Image::Image(Queue queue, std::shared_ptr<const ImageState> state)
    : queue_(std::move(queue)), state_(std::move(state)),
      part_{0, state_->shape.levels, 0, state_->shape.layers} {}

Image::Image(const Queue &queue, ImageFormat format, const Size3 &size, ImageOptions options)
    : Image(queue, make_state(queue, ImageShape::checked(format, size, options))) {}

Image Image::from(const Array &texels, const TexelAxes &axes) {
  const Shape &shape = texels.shape();
  std::size_t first = axes.layered || axes.cube ? 1 : 0;
  std::size_t count = first + axes.rank;
  if (axes.rank < 1 || count > 3)
    refuse("an image has one to three dimensions, or one or two if it has layers");
  if (shape.size() != count && shape.size() != count + 1)
    refuse("an image of rank ", axes.rank, first != 0 ? " with layers" : "", " takes an array of ",
           count, " axes, or one more for the channels, not one of shape ", shape_name(shape));
  Size3 size;
  while (size.dimensions < axes.rank) {
    size.numbers[size.dimensions] = shape[count - 1 - size.dimensions];
    ++size.dimensions;
  }
  ImageFormat format =
      axes.format
          ? *axes.format
          : format_for(texels.type(), shape.size() > count ? shape[count] : 1, axes.integers);
  int layers = first != 0 ? static_cast<int>(std::min(shape[0], max_extent + 1)) : 1;
  Image image(texels.queue(), format, size, {layers, axes.levels, axes.cube});
  image.copy_from(texels);
  return image;
}

ImageFormat Image::format() const { return state_->shape.format; }
unsigned Image::rank() const { return state_->shape.rank; }
bool Image::is_cube() const { return state_->shape.is_cube && layers() == 6; }
bool Image::is_filterable() const { return state_->can.samples && state_->can.filters; }

int Image::extent(unsigned axis) const {
  return axis < 3 ? state_->shape.extent(axis, part_.first_level) : 1;
}

Size3 Image::size() const {
  Size3 size;
  for (; size.dimensions < rank(); ++size.dimensions)
    size.numbers[size.dimensions] = extent(size.dimensions);
  return size;
}

Shape Image::shape() const {
  Shape shape;
  if (layers() > 1)
    shape.push_back(layers());
  for (unsigned axis = rank(); axis-- > 0;)
    shape.push_back(extent(axis));
  if (auto channels = texel_bytes(format()) / channel_type(format()).size; channels > 1)
    shape.push_back(channels);
  return shape;
}

std::size_t Image::size_bytes() const {
  return static_cast<std::size_t>(layers() * state_->shape.level_bytes(part_.first_level));
}

Image Image::level(int first, int count) const {
  check_part("level", first, count, levels());
  Image part = *this;
  part.part_.first_level += first;
  part.part_.levels = count;
  return part;
}

Image Image::layer(int first, int count) const {
  check_part("layer", first, count, layers());
  Image part = *this;
  part.part_.first_layer += first;
  part.part_.layers = count;
  return part;
}

Image Image::on(const Queue &queue) const {
  if (Access::device(queue) != state_->device)
    refuse("an image cannot move to a queue of another device");
  Image part = *this;
  part.queue_ = queue;
  return part;
}

void Image::set_name(std::string_view name) const {
  state_->device->set_name(*state_->buffer, name);
}

} // namespace vkk
