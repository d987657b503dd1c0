// The operations on the images of CUDA's objects, which <vkkcc/objects_as_images.h> declares.

#include "../../../include/cuda/vkkcc/texture_object.h"

#include <vkk/image/texels.h>

using namespace vkk;
using namespace vkk::detail;

namespace {

image_facts facts_of(const vkkcc_image &image) {
  return {.position = image.position,
          .format = ImageFormat(image.format),
          .width = image.width,
          .height = image.height,
          .depth = image.depth,
          .layers = image.layers,
          .levels = image.levels};
}

/// `form` is a constant, so only one case remains.
template <class Channel>
[[gnu::always_inline]] inline auto with_texels(int form, const vkkcc_image &image, auto use) {
  switch (form) {
  case builtin::image_form(1, false, false): return use(texels<Channel, 1, false>{facts_of(image)});
  case builtin::image_form(2, false, false): return use(texels<Channel, 2, false>{facts_of(image)});
  case builtin::image_form(3, false, false): return use(texels<Channel, 3, false>{facts_of(image)});
  case builtin::image_form(1, true, false): return use(texels<Channel, 1, true>{facts_of(image)});
  default: return use(texels<Channel, 2, true>{facts_of(image)});
  }
}

template <class Channel, int Rank, bool IsLayered>
rgba<Channel> sample(const texels<Channel, Rank, IsLayered> &texture, const vkkcc_image &image,
                     float3 place, int layer, float level) {
  // Vulkan's samplers count texels only in a plain image of one or two dimensions.
  if constexpr (one_of<Channel, float> && (Rank == 3 || IsLayered)) {
    if (Sampler sampler = Sampler::from_code(image.sampler); !sampler.normalized) {
      // Rounding could take a place on a texel's edge into its neighbour.
      if (sampler.filter == Sampler::nearest)
        place = lanewise([](float at) { return __builtin_floorf(at) + 0.5f; }, place);
      place *= 1.0f / float3(texture.facts.size(0));
    }
  }
  return texture.sample({image.sampler, image.sampler_position}, place, layer, level);
}

template <class Channel> void give(rgba<Channel> texel, Channel *to) {
  __builtin_memcpy(to, &texel, sizeof texel);
}

} // namespace

#define OPERATION extern "C" [[gnu::always_inline]] void
#define OPERATIONS(Channel, suffix)                                                                \
  OPERATION __vkk_image_sample##suffix(int form, const vkkcc_image *image, float x, float y,       \
                                       float z, int layer, float level, Channel *to) {             \
    auto use = [&](auto texture) { return sample(texture, *image, {x, y, z}, layer, level); };     \
    give(with_texels<Channel>(form, *image, use), to);                                             \
  }                                                                                                \
  /* No sampler of Vulkan's that counts texels can gather. */                                      \
  OPERATION __vkk_image_gather##suffix(const vkkcc_image *image, float x, float y, int channel,    \
                                       Channel *to) {                                              \
    give(texels<Channel, 2, false>{facts_of(*image)}.gather_by_arithmetic(                         \
             Sampler::from_code(image->sampler), {x, y, 0}, 0, channel),                           \
         to);                                                                                      \
  }                                                                                                \
  OPERATION __vkk_image_fetch##suffix(const vkkcc_image *image, int x, Channel *to) {              \
    give(texels<Channel, 1, false>{facts_of(*image)}.read<image_use::texture>({x, 0, 0}, 0, 0),    \
         to);                                                                                      \
  }                                                                                                \
  OPERATION __vkk_image_load##suffix(int form, const vkkcc_image *image, int x, int y, int z,      \
                                     int layer, Channel *to) {                                     \
    auto use = [&](auto all) {                                                                     \
      return all.template read<image_use::storage>({x, y, z}, layer, 0);                           \
    };                                                                                             \
    give(with_texels<Channel>(form, *image, use), to);                                             \
  }                                                                                                \
  OPERATION __vkk_image_store##suffix(int form, const vkkcc_image *image, int x, int y, int z,     \
                                      int layer, const Channel *from) {                            \
    with_texels<Channel>(form, *image, [&](auto all) {                                             \
      all.write({x, y, z}, layer, {from[0], from[1], from[2], from[3]});                           \
    });                                                                                            \
  }
OPERATIONS(float, _f)
OPERATIONS(int, _i)
OPERATIONS(unsigned, _u)

OPERATION __vkk_image_sample_cube(const vkkcc_image *image, float x, float y, float z, float level,
                                  float *to) {
  give(texels<float, 2, false, true>{facts_of(*image)}.sample(
           {image->sampler, image->sampler_position}, {x, y, z}, 0, level),
       to);
}
