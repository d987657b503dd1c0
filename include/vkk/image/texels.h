// What an image parameter holds, and its operations on whole texels of four channels.
#pragma once

#include <vkk/image/builtins.h>
#include <vkk/image/filtering.h>

namespace vkk::detail {

/// The compiler fills this in, and knows the order of its members.
struct image_facts {
  /// Where there are no images of the device's own: each layer's levels, one after another.
  unsigned char* bytes;
  int position; ///< Among the kernel's parameters.
  ImageFormat format;
  int width, height, depth, layers, levels;
  unsigned layer_bytes;

  int3 size(int level) const {
    return {level_extent(width, level), level_extent(height, level), level_extent(depth, level)};
  }

  unsigned char* address(int3 texel, int layer, int level) const {
    using size_type = decltype(sizeof 0);
    size_type index = 0;
    for (int before = 0; before < level; ++before)
      index += size_type(size(before).x) * size(before).y * size(before).z;
    index += (size_type(texel.z) * size(level).y + texel.y) * size(level).x + texel.x;
    return bytes + size_type(layer) * layer_bytes + index * texel_bytes(format);
  }
};

/// The same goes for this.
struct sampler_facts {
  unsigned code;
  int position;
};

enum class image_use : unsigned char { storage, texture };

/// Coordinates past `Rank` are 0, and so is the layer of an image without layers.
template <class Channel, int Rank, bool IsLayered, bool IsCube = false> struct texels {
  static constexpr int form = builtin::image_form(Rank, IsLayered, IsCube);

  bool contains(int3 texel, int layer, int level) const {
    if (level != 0 && unsigned(level) >= unsigned(facts.levels))
      return false;
    // An image is never empty, so its first level needs no rounding up.
    int3 size = level == 0 ? int3(facts.width, facts.height, facts.depth) : facts.size(level);
    return unsigned(texel.x) < unsigned(size.x) && unsigned(texel.y) < unsigned(size.y) &&
           unsigned(texel.z) < unsigned(size.z) && unsigned(layer) < unsigned(facts.layers);
  }

  template <image_use Use> rgba<Channel> read(int3 texel, int layer, int level) const {
    return contains(texel, layer, level) ? read_inside<Use>(texel, layer, level) : rgba<Channel>(0);
  }

  void write(int3 texel, int layer, rgba<Channel> value) const {
    if (!contains(texel, layer, 0))
      return;
    value = saturated(value, facts.format);
#ifdef __VKKC__
    if (auto [x, y, z] = with_layer(texel, layer); builtin::has_images())
      return builtin::store(form, facts.position, x, y, z, value.x, value.y, value.z, value.w);
#endif
    encode_texel(facts.address(texel, layer, 0), facts.format, value);
  }

  /// A texture unit cannot give integers and floats a border with one sampler, so it gets floats.
  rgba<Channel> sample(sampler_facts sampler, float3 place, int layer, float level) const {
#ifdef __VKKC__
    if constexpr (one_of<Channel, float>)
      if (auto [x, y, z] = with_layer(place, float(layer)); builtin::has_images())
        return lanes(builtin::sample(form, facts.position, sampler.position, x, y, z, level));
#endif
    return sample_by_arithmetic(Sampler::from_code(sampler.code), place, layer, level);
  }

  rgba<Channel> gather(sampler_facts sampler, float3 place, int layer, int channel) const {
#ifdef __VKKC__
    if constexpr (one_of<Channel, float>) {
      if (auto [x, y, z] = with_layer(place, float(layer)); builtin::has_images()) {
        int image = facts.position;
        return lanes(channel == 0   ? builtin::gather(form, image, sampler.position, x, y, z, 0)
                     : channel == 1 ? builtin::gather(form, image, sampler.position, x, y, z, 1)
                     : channel == 2 ? builtin::gather(form, image, sampler.position, x, y, z, 2)
                                    : builtin::gather(form, image, sampler.position, x, y, z, 3));
      }
    }
#endif
    return gather_by_arithmetic(Sampler::from_code(sampler.code), place, layer, channel);
  }

  rgba<Channel> gather_by_arithmetic(Sampler sampler, float3 place, int layer, int channel) const {
    return at_level(sampler, place, layer, 0, [&](const auto& whole, float3 position) {
      return gathered<Channel>(whole, position, channel);
    });
  }

  rgba<Channel> sample_by_arithmetic(Sampler sampler, float3 place, int layer, float level) const {
    return across_levels<Channel>(level, facts.levels, sampler.level_filter, [&](int whole_level) {
      return at_level(sampler, place, layer, whole_level, [&](const auto& whole, float3 position) {
        // The nearest texel to a point on a face's far edge is on that face too.
        if (IsCube && sampler.filter == Sampler::nearest)
          position = lanewise(clamped, position, 0.0f, float(facts.size(whole_level).x) - 0.5f);
        return filtered<Channel, Rank>(whole, position, sampler.filter);
      });
    });
  }

  image_facts facts;

private:
  template <class T> static vec<T, 3> with_layer(vec<T, 3> place, T layer) {
    if constexpr (IsLayered)
      lane<Rank>(place) = layer;
    return place;
  }

  static rgba<Channel> lanes(auto channels) {
    return {channels.x, channels.y, channels.z, channels.w};
  }

  template <image_use Use> rgba<Channel> read_inside(int3 texel, int layer, int level) const {
#ifdef __VKKC__
    if (auto [x, y, z] = with_layer(texel, layer); !IsCube && builtin::has_images()) {
      constexpr bool loads = Use == image_use::storage;
      int image = facts.position;
      if constexpr (one_of<Channel, float>)
        return lanes(loads ? builtin::load_f32(form, image, x, y, z)
                           : builtin::fetch_f32(form, image, x, y, z, level));
      else if constexpr (one_of<Channel, int>)
        return lanes(loads ? builtin::load_i32(form, image, x, y, z)
                           : builtin::fetch_i32(form, image, x, y, z, level));
      else
        return lanes(loads ? builtin::load_u32(form, image, x, y, z)
                           : builtin::fetch_u32(form, image, x, y, z, level));
    }
#endif
    return decode_texel<Channel>(facts.address(texel, layer, level), facts.format);
  }

  /// Calls `use` with one level, and the position in it in texels.
  template <class Use>
  rgba<Channel> at_level(Sampler sampler, float3 place, int layer, int level, Use use) const {
    int3 size = facts.size(level);
    layer = wrapped(layer, facts.layers, Sampler::clamp);
    auto fetch = [&](int3 texel) {
      return IsCube ? read_inside<image_use::texture>({texel.x, texel.y, 0}, texel.z, level)
                    : read_inside<image_use::texture>(texel, layer, level);
    };
    if constexpr (IsCube) {
      cube_point point(place);
      return use(cube_level<decltype(fetch)>{size.x, point.face, fetch},
                 float3(point.s, point.t, 0) * float(size.x));
    } else {
      bool has_alpha = channels_of(facts.format) == 4;
      return use(flat_level<Channel, Rank, decltype(fetch)>{size, sampler.edges, has_alpha, fetch},
                 sampler.normalized ? place * float3(size) : place);
    }
  }
};

} // namespace vkk::detail
