// Reads CUDA's texture objects from memory. <vkkcc/objects_in_memory.h> declares these functions.

#include "../../../include/cuda/vkkcc/texture_object.h"

#include <vkk/image/filtering.h>

using namespace vkk;
using namespace vkk::detail;

namespace {

template <class Channel> rgba<Channel> texel_of(const vkkcc_texture &level, int3 at) {
  auto format = ImageFormat(level.format);
  return decode_texel<Channel>(level.bytes + at.z * level.slice_bytes + at.y * level.row_bytes +
                                   long(at.x) * texel_bytes(format),
                               format);
}

/// Calls `use` with the level, and the position in it in texels.
template <class Channel, int Rank>
rgba<Channel> in_level(const vkkcc_texture &level, float3 place, int layer, auto use) {
  Sampler sampler = Sampler::from_code(level.sampler);
  int3 size(level.width, level.height, level.depth);
  layer = wrapped(layer, level.depth, Sampler::clamp);
  auto fetch = [&](int3 at) { return texel_of<Channel>(level, {at.x, at.y, at.z + layer}); };
  return use(flat_level<Channel, Rank, decltype(fetch)>{size, sampler.edges, true, fetch},
             sampler.normalized ? place * float3(size) : place, sampler.filter);
}

template <class Channel>
rgba<Channel> in_levels(const vkkcc_texture *levels, float level, auto read) {
  level = clamped(level + levels->level_bias, levels->least_level, levels->greatest_level);
  return across_levels<Channel>(level, levels->levels,
                                Sampler::from_code(levels->sampler).level_filter,
                                [&](int index) { return read(levels[index]); });
}

template <class Channel, int Rank>
rgba<Channel> sample(const vkkcc_texture *levels, float3 place, int layer, float level) {
  return in_levels<Channel>(levels, level, [&](const vkkcc_texture &own) {
    return in_level<Channel, Rank>(own, place, layer,
                                   [](const auto &whole, float3 position, Sampler::Filter filter) {
                                     return filtered<Channel, Rank>(whole, position, filter);
                                   });
  });
}

rgba<float> sample_cube(const vkkcc_texture &own, float3 direction, int layer) {
  cube_point point(direction);
  int first = 6 * wrapped(layer, own.depth / 6, Sampler::clamp);
  auto fetch = [&](int3 at) { return texel_of<float>(own, {at.x, at.y, first + at.z}); };
  float3 position = float3(point.s, point.t, 0) * float(own.width);
  Sampler::Filter filter = Sampler::from_code(own.sampler).filter;
  if (own.is_seamless == 0 || filter == Sampler::nearest)
    position = lanewise(clamped, position, 0.5f, float(own.width) - 0.5f);
  return filtered<float, 2>(cube_level<decltype(fetch)>{own.width, point.face, fetch}, position,
                            filter);
}

template <class Channel> void give(rgba<Channel> texel, Channel *to) {
  __builtin_memcpy(to, &texel, sizeof texel);
}

} // namespace

#define SAMPLING(Channel, suffix, rank)                                                            \
  extern "C" void __vkk_texture_##rank##suffix(const vkkcc_texture *levels, float x, float y,      \
                                               float z, int layer, float level, Channel *to) {     \
    give(sample<Channel, rank>(levels, {x, y, z}, layer, level), to);                              \
  }
#define READING(Channel, suffix)                                                                   \
  SAMPLING(Channel, suffix, 1)                                                                     \
  SAMPLING(Channel, suffix, 2)                                                                     \
  SAMPLING(Channel, suffix, 3)                                                                     \
  extern "C" void __vkk_texture_fetch##suffix(const vkkcc_texture *level, int x, Channel *to) {    \
    give(texel_of<Channel>(*level, {x, 0, 0}), to);                                                \
  }                                                                                                \
  extern "C" void __vkk_texture_gather##suffix(const vkkcc_texture *level, float x, float y,       \
                                               int channel, Channel *to) {                         \
    auto use = [&](const auto &whole, float3 position, Sampler::Filter) {                          \
      return gathered<Channel>(whole, position, channel);                                          \
    };                                                                                             \
    give(in_level<Channel, 2>(*level, {x, y, 0}, 0, use), to);                                     \
  }
READING(float, _f)
READING(int, _i)
READING(unsigned, _u)

extern "C" void __vkk_texture_cube(const vkkcc_texture *levels, float x, float y, float z,
                                   int layer, float level, float *to) {
  auto read = [&](const vkkcc_texture &own) { return sample_cube(own, {x, y, z}, layer); };
  give(in_levels<float>(levels, level, read), to);
}
