#include "TextureImage.h"

#include "Context.h"

#include <cmath>

namespace vkk::cuda {
namespace {

unsigned rank_of(const cudaArray &array) {
  if (array.extent.height == 0)
    return 1;
  return array.extent.depth == 0 || array.is_layered() || array.is_cube() ? 2 : 3;
}

} // namespace

std::shared_ptr<TextureImage> TextureImage::make(std::span<const cudaArray> levels,
                                                 const vkkcc_texture &description) {
  const cudaArray &first = levels.front();
  Sampler sampler = Sampler::from_code(description.sampler);
  // Vulkan always blends across the edges of a cube's faces.
  bool has_seams = sampler.filter == Sampler::linear && description.is_seamless == 0;
  if (!allocation_of(first).writes || (first.is_cube() && (first.is_layered() || has_seams)))
    return nullptr;
  // A Sampler neither shifts nor limits the level, but the image can end early.
  float last = std::min(description.greatest_level, static_cast<float>(levels.size() - 1));
  if (!(last >= 0) || last != std::floor(last) ||
      (last > 0 &&
       (description.level_bias != 0 || description.least_level != 0 || !sampler.normalized)))
    return nullptr;
  return std::make_shared<TextureImage>(levels.first(static_cast<std::size_t>(last) + 1),
                                        description);
}

TextureImage::TextureImage(std::span<const cudaArray> levels, const vkkcc_texture &description)
    : sampler(Sampler::from_code(description.sampler)), first_(levels.front()),
      format_(ImageFormat(description.format)) {
  for (const cudaArray &array : levels) {
    Allocation allocation = allocation_of(array);
    std::size_t texel = array.texel_bytes();
    std::size_t pitch = array.pitched().pitch;
    levels_.push_back({allocation.memory.viewed({ElementType::record(texel),
                                                 0,
                                                 {array.slices(), array.rows(), array.extent.width},
                                                 {pitch * array.rows(), pitch, texel}}),
                       allocation.writes});
  }
}

bool TextureImage::suits(const Parameter &parameter) const {
  return parameter.rank == rank_of(first_) && parameter.cube == first_.is_cube() &&
         parameter.layered == (first_.is_layered() || first_.is_cube()) &&
         parameter.type.kind == detail::kernel_channel(format_) &&
         std::ranges::none_of(levels_,
                              [](const Level &level) { return level.writes->has_surface.load(); });
}

std::optional<Image> TextureImage::make_image() const {
  Size3 size(first_.extent.width, first_.rows(), first_.slices());
  size.dimensions = rank_of(first_);
  bool blends = sampler.filter == Sampler::linear || sampler.level_filter == Sampler::linear;
  try {
    Image made(Context::usable().queue, format_, size,
               {.layers = size.dimensions == 3 ? 1 : static_cast<int>(first_.slices()),
                .levels = static_cast<int>(levels_.size()),
                .cube = first_.is_cube()});
    return !blends || made.is_filterable() ? std::optional(made) : std::nullopt;
  } catch (const Error &) {
    // CUDA has larger arrays and more formats than Vulkan promises, and memory may be short.
    return std::nullopt;
  }
}

const Image *TextureImage::current(const Parameter &parameter) {
  std::scoped_lock lock(mutex_);
  if (!suits(parameter))
    return nullptr;
  if (!std::exchange(was_tried_, true))
    image_ = make_image();
  if (!image_)
    return nullptr;
  for (int index = 0; Level & level : levels_) {
    if (std::uint64_t copies = level.writes->copies; level.copies_seen != copies) {
      image_->level(index).copy_from(level.texels);
      level.copies_seen = copies;
    }
    ++index;
  }
  return &*image_;
}

Image stand_in_for(const Parameter &parameter) {
  Size3 size(1, 1, 1);
  size.dimensions = parameter.rank;
  ImageFormat format = parameter.type.kind == ElementKind::int32    ? ImageFormat::r32_sint
                       : parameter.type.kind == ElementKind::uint32 ? ImageFormat::r32_uint
                                                                    : ImageFormat::r32_float;
  return {Context::usable().queue, format, size, {.cube = parameter.cube}};
}

} // namespace vkk::cuda
