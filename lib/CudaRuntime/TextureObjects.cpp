// A texture or surface object is a small allocation that describes each level of its memory.
#include "Context.h"
#include "Errors.h"
#include "TextureArrays.h"
#include "TextureImage.h"

#include <vkk/common/image_format.h>
#include <vkk/common/sampler.h>
#include <vkkcc/texture_object.h>

#include <bit>
#include <climits>

namespace vkk::cuda {
namespace {

ImageFormat format_for(const cudaChannelFormatDesc &channels, const cudaTextureDesc &reading) {
  using detail::encoding;
  check_channels(channels);
  bool is_signed = channels.f == cudaChannelFormatKindSigned;
  encoding numbers = is_signed ? encoding::sint : encoding::uint;
  if (channels.f == cudaChannelFormatKindFloat) {
    numbers = encoding::real;
  } else if (reading.readMode == cudaReadModeNormalizedFloat) {
    require(channels.x < 32, cudaErrorInvalidNormSetting);
    bool is_srgb = reading.sRGB != 0 && channels.x == 8;
    numbers = is_signed ? encoding::snorm : is_srgb ? encoding::srgb : encoding::unorm;
  }
  unsigned count = channels.z != 0 ? 4 : channels.y != 0 ? 2 : 1;
  return ImageFormat(detail::format_code(count, static_cast<unsigned>(channels.x / 8), numbers,
                                         detail::channel_order::red_first));
}

Sampler sampler_for(const cudaTextureDesc &reading) {
  auto filter = [](cudaTextureFilterMode mode) {
    return mode == cudaFilterModeLinear ? Sampler::linear : Sampler::nearest;
  };
  auto edge = [&](int axis) {
    cudaTextureAddressMode mode = reading.addressMode[axis];
    if (mode == cudaAddressModeBorder)
      return Sampler::border;
    // Only normalized coordinates wrap.
    if (mode == cudaAddressModeClamp || reading.normalizedCoords == 0)
      return Sampler::clamp;
    return mode == cudaAddressModeWrap ? Sampler::repeat : Sampler::mirror;
  };
  if (std::ranges::count(reading.addressMode, cudaAddressModeBorder) != 0 &&
      std::ranges::count(reading.borderColor, 0.0F) != 4)
    throw Failure{cudaErrorNotSupported, "a texture's border can only be zeros"};
  return {filter(reading.filterMode),
          {edge(0), edge(1), edge(2)},
          filter(reading.mipmapFilterMode),
          reading.normalizedCoords != 0};
}

/// Each level, with the pitch of its rows.
std::vector<std::pair<cudaArray, std::size_t>> levels_of(const cudaResourceDesc &resource) {
  std::vector<std::pair<cudaArray, std::size_t>> levels;
  auto add = [&](const cudaArray &array) { levels.emplace_back(array, array.pitched().pitch); };
  if (resource.resType == cudaResourceTypeArray) {
    add(result_in(resource.res.array.array));
  } else if (resource.resType == cudaResourceTypeMipmappedArray) {
    std::ranges::for_each(result_in(resource.res.mipmap.mipmap).levels, add);
  } else if (resource.resType == cudaResourceTypeLinear) {
    const auto &[memory, channels, bytes] = resource.res.linear;
    check_channels(channels);
    cudaArray array{channels, {}, 0, memory};
    array.extent.width = bytes / array.texel_bytes();
    add(array);
  } else {
    require(resource.resType == cudaResourceTypePitch2D);
    const auto &[memory, channels, width, height, pitch] = resource.res.pitch2D;
    levels.emplace_back(cudaArray{channels, {width, height, 0}, 0, memory}, pitch);
  }
  return levels;
}

vkkcc_texture describe_level(const cudaArray &array, std::size_t pitch,
                             const cudaTextureDesc &reading) {
  ImageFormat format = format_for(array.channels, reading);
  std::size_t texel = array.texel_bytes();
  std::optional<Place> place = Context::usable().allocations.find(array.memory);
  require(place.has_value() && array.extent.width > 0 &&
          std::max({array.extent.width, array.rows(), pitch / texel}) <= INT_MAX);
  require(place->offset % texel == 0 && pitch % texel == 0 && pitch >= array.extent.width * texel &&
          (array.rows() * array.slices() - 1) * pitch + array.extent.width * texel <=
              place->allocation.memory.size_bytes() - place->offset);
  bool holds_integers =
      array.channels.f != cudaChannelFormatKindFloat && reading.readMode == cudaReadModeElementType;
  require(!holds_integers || reading.filterMode == cudaFilterModePoint,
          cudaErrorInvalidFilterSetting);
  bool is_plain = holds_integers || array.channels.x == 32;
  return {std::bit_cast<unsigned char *>(place->allocation.memory.address() + place->offset),
          pitch,
          pitch * array.rows(),
          static_cast<int>(array.extent.width),
          static_cast<int>(array.rows()),
          static_cast<int>(array.slices()),
          static_cast<unsigned>(format),
          sampler_for(reading).code(),
          is_plain ? static_cast<unsigned>(texel) : 0,
          1,
          reading.seamlessCubemap,
          reading.mipmapLevelBias,
          reading.minMipmapLevelClamp,
          reading.maxMipmapLevelClamp};
}

unsigned long long make_object(const std::vector<vkkcc_texture> &levels,
                               std::shared_ptr<TextureImage> image = nullptr) {
  Context &context = Context::usable();
  std::span bytes = std::as_bytes(std::span(levels));
  Allocation object = context.allocate(bytes.size(), cudaMemoryTypeDevice);
  object.image = std::move(image);
  context.note(object.memory.upload_bytes(bytes));
  return std::bit_cast<unsigned long long>(context.allocations.add(std::move(object)));
}

} // namespace
} // namespace vkk::cuda

using namespace vkk::cuda;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *reading,
                                    const cudaResourceViewDesc *view) {
  return guarded([&] {
    cudaTextureObject_t &result = result_in(object);
    require(view == nullptr, cudaErrorNotSupported);
    cudaTextureDesc how = result_in(reading);
    // Linear memory is only ever fetched from.
    if (result_in(resource).resType == cudaResourceTypeLinear)
      how.filterMode = cudaFilterModePoint;
    std::vector<vkkcc_texture> levels;
    std::vector<cudaArray> arrays;
    for (const auto &[array, pitch] : levels_of(*resource)) {
      levels.push_back(describe_level(array, pitch, how));
      arrays.push_back(array);
    }
    levels.front().levels = static_cast<int>(levels.size());
    result = make_object(levels, TextureImage::make(arrays, levels.front()));
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object, const cudaResourceDesc *resource) {
  return guarded([&] {
    cudaSurfaceObject_t &result = result_in(object);
    require(result_in(resource).resType == cudaResourceTypeArray);
    const cudaArray &array = result_in(resource->res.array.array);
    vkkcc_texture level = describe_level(array, array.pitched().pitch, {});
    level.plain_bytes = static_cast<unsigned>(array.texel_bytes());
    allocation_of(array).writes->has_surface = true;
    result = make_object({level});
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  return cudaFree(std::bit_cast<void *>(object));
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
  return cudaDestroyTextureObject(object);
}
