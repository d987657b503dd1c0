// Reading, writing and asking about images. A sampler is the code of a vkk::Sampler.
//
// Sampling is by arithmetic on fetched texels, since a texture unit needs an object for each
// sampler, and this language writes most of its samplers as constants.
#pragma once

#include <builtins/lanes.h>
#include <vkk/image/texels.h>

namespace vkk::opencl {

inline Sampler sampler_from(int flags) {
  int addressing = flags & 14;
  return {.filter = (flags & 0x20) != 0 ? Sampler::linear : Sampler::nearest,
          .edges = addressing == 4   ? Sampler::border
                   : addressing == 6 ? Sampler::repeat
                   : addressing == 8 ? Sampler::mirror
                                     : Sampler::clamp,
          .normalized = (flags & 1) != 0};
}

template <int Rank, bool IsLayered, bool IsTexture> struct opencl_image : detail::image_facts {
  template <class R> using channel = decltype(widened(element_of<R>()));
  template <class R> auto as() const { return detail::texels<channel<R>, Rank, IsLayered>{*this}; }

  template <class Place> static auto coordinates(Place place) {
    return vec<element_of<Place>, 3>(lane(place, 0), Rank > 1 ? lane(place, 1) : 0,
                                     Rank > 2 ? lane(place, 2) : 0);
  }
  template <class Place> static auto layer(Place place) {
    return IsLayered ? lane(place, Rank) : 0;
  }

  template <class R> static R result(auto texel) {
    using E = element_of<R>;
    return R{E(texel.x), E(texel.y), E(texel.z), E(texel.w)};
  }

  template <class R, class Place> R read(Place place) const {
    constexpr auto use = IsTexture ? detail::image_use::texture : detail::image_use::storage;
    return result<R>(as<R>().template read<use>(coordinates(place), layer(place), 0));
  }

  template <class R, class Place> R read(unsigned code, Place place) const {
    Sampler sampler = Sampler::from_code(code);
    detail::float3 position(coordinates(place));
    if constexpr (detail::integer<element_of<Place>>) {
      sampler.filter = Sampler::nearest;
      sampler.normalized = false;
    }
    auto first_level = as<R>();
    first_level.facts.levels = 1;
    int nearest_layer = detail::floor_to_int(__builtin_rintf(float(layer(place))));
    return result<R>(first_level.sample_by_arithmetic(sampler, position, nearest_layer, 0));
  }

  template <class Place, class Texel> void write(Place place, Texel texel) const {
    as<Texel>().write(coordinates(place), layer(place),
                      {widened(texel.x), widened(texel.y), widened(texel.z), widened(texel.w)});
  }
};

namespace library {

#define VKK_TEXEL_FUNCTIONS(suffix)                                                                \
  template <class R> R read_image##suffix(auto *image, auto... rest) {                             \
    return image->template read<R>(rest...);                                                       \
  }                                                                                                \
  template <class R> R write_image##suffix(auto *image, auto place, auto texel) {                  \
    image->write(place, texel);                                                                    \
  }
VKK_TEXEL_FUNCTIONS(f)
VKK_TEXEL_FUNCTIONS(h)
VKK_TEXEL_FUNCTIONS(i)
VKK_TEXEL_FUNCTIONS(ui)
#undef VKK_TEXEL_FUNCTIONS

template <class R> R get_image_width(auto *image) { return image->width; }
template <class R> R get_image_height(auto *image) { return image->height; }
template <class R> R get_image_depth(auto *image) { return image->depth; }
template <class R> R get_image_array_size(auto *image) { return image->layers; }

template <class R> R get_image_dim(auto *image) {
  if constexpr (count_of<R> == 2)
    return R{image->width, image->height};
  else
    return R{image->width, image->height, image->depth, 0};
}

/// The numbers are those of the constants CLK_R and so on.
template <class R> R get_image_channel_order(auto *image) {
  using namespace detail;
  bool is_srgb = encoding_of(image->format) == encoding::srgb;
  if (order_of(image->format) == channel_order::blue_first)
    return is_srgb ? 0x10C2 : 0x10B6;
  int channels = channels_of(image->format);
  return is_srgb ? 0x10C1 : channels == 4 ? 0x10B5 : 0x10B0 + 2 * (channels - 1);
}

/// And those of CLK_SNORM_INT8 and so on, in which each wider type follows the narrower.
template <class R> R get_image_channel_data_type(auto *image) {
  using namespace detail;
  int wider = channel_bytes_of(image->format) / 2;
  switch (encoding_of(image->format)) {
  case encoding::snorm: return 0x10D0 + wider;
  case encoding::sint: return 0x10D7 + wider;
  case encoding::uint: return 0x10DA + wider;
  case encoding::real: return wider == 2 ? 0x10DE : 0x10DD;
  default: return image->format == ImageFormat::rgb10a2_unorm ? 0x10E0 : 0x10D2 + wider;
  }
}

} // namespace library
} // namespace vkk::opencl
