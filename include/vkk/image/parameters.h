// The types of a kernel's images, textures and samplers. Axis 0 is x.
#pragma once

#include <vkk/image/texels.h>

namespace vkk {

class sampler {
public:
  sampler() = default;
#ifndef __VKKC__
  sampler(const Sampler& description) : facts_{description.code(), 0} {}
#endif

  detail::sampler_facts facts() const { return facts_; }

private:
  detail::sampler_facts facts_;
};

namespace detail {

template <class T> struct texel_traits {
  static_assert(number<T> && sizeof(T) <= 4 && !one_of<T, bool>,
                "a texel is a number of at most 32 bits, or a vec of up to four");
  using scalar = T;
  using channel = conditional<integer<T>, conditional<signed_integer<T>, int, unsigned>, float>;

  static T from(rgba<channel> texel) { return T(texel.x); }
  static rgba<channel> to(T value) { return {channel(value), 0, 0, 1}; }
};

template <class T, int N> struct texel_traits<vec<T, N>> {
  static_assert(N <= 4, "a texel has at most four channels");
  using scalar = T;
  using channel = typename texel_traits<T>::channel;

  static vec<T, N> from(rgba<channel> texel) {
    return [&]<int... Lane>(sequence<int, Lane...>) {
      return vec<T, N>(T(lane<Lane>(texel))...);
    }(indices<N>());
  }
  static rgba<channel> to(vec<T, N> value) {
    rgba<channel> texel(0, 0, 0, 1);
    [&]<int... Lane>(sequence<int, Lane...>) {
      ((lane<Lane>(texel) = channel(lane<Lane>(value))), ...);
    }(indices<N>());
    return texel;
  }
};

template <int, class T> using repeated = T;

/// An index that does not fit an int is outside every image.
inline int texel_index(index_t index) { return index == int(index) ? int(index) : -1; }

template <class T, int Rank, bool IsLayered, bool IsCube = false> class basic_image {
  static_assert(Rank >= 1 && Rank + IsLayered <= 3,
                "an image has one to three dimensions, or one or two if it has layers");

public:
  using value_type = remove_const<T>;
  static constexpr int dimensions = Rank;

  basic_image() = default;
  explicit basic_image(const image_facts& facts) : texels_{facts} {}

  /// Past the image's dimensions it is 1.
  int extent(int axis) const {
    return axis == 0 ? facts().width : axis == 1 ? facts().height : axis == 2 ? facts().depth : 1;
  }
  int layers() const { return facts().layers; }
  ImageFormat format() const { return facts().format; }
  const image_facts& facts() const { return texels_.facts; }

protected:
  using traits = texel_traits<value_type>;

  /// The coordinates, and then the layer if there are layers.
  struct place {
    template <class... Index> explicit place(Index... index) {
      int all[4] = {texel_index(index)...};
      texel = {all[0], Rank > 1 ? all[1] : 0, Rank > 2 ? all[2] : 0};
      layer = all[Rank];
    }

    int3 texel;
    int layer;
  };

  texels<typename traits::channel, Rank, IsLayered, IsCube> texels_;
};

template <class T, int Rank, bool IsLayered, class = indices<Rank + IsLayered>> class storage_image;

template <class T, int Rank, bool IsLayered, int... Axis>
class storage_image<T, Rank, IsLayered, sequence<int, Axis...>>
    : public basic_image<T, Rank, IsLayered> {
  using base = basic_image<T, Rank, IsLayered>;
  using point = vec<int, sizeof...(Axis)>;

public:
  using base::base;
  using typename base::value_type;

  /// Outside the image every channel is 0.
  value_type load(repeated<Axis, index_t>... index) const {
    typename base::place at(index...);
    return base::traits::from(
        this->texels_.template read<image_use::storage>(at.texel, at.layer, 0));
  }
  value_type load(point at) const { return load(lane<Axis>(at)...); }

  /// Outside the image it does nothing.
  void store(repeated<Axis, index_t>... index, value_type value) const {
    static_assert(one_of<T, value_type>, "an image of const texels cannot be stored to");
    typename base::place at(index...);
    this->texels_.write(at.texel, at.layer, base::traits::to(value));
  }
  void store(point at, value_type value) const { store(lane<Axis>(at)..., value); }
};

template <class T, int Rank, bool IsLayered, bool IsCube = false>
class basic_texture : public basic_image<T, Rank, IsLayered, IsCube> {
  using base = basic_image<T, Rank, IsLayered, IsCube>;

public:
  using base::base;
  using base::extent;
  using typename base::value_type;
  /// A `float` in one dimension, and a direction for a cube.
  using coordinates = conditional<Rank == 1, float, vec<float, IsCube ? 3 : Rank>>;
  using four_texels = vec<typename base::traits::scalar, 4>;

  int levels() const { return this->facts().levels; }
  int extent(int axis, int level) const { return level_extent(extent(axis), level); }

protected:
  value_type sample_layer(sampler with, coordinates at, int layer, float level) const {
    return base::traits::from(this->texels_.sample(with.facts(), padded(at), layer, level));
  }
  four_texels gather_layer(sampler with, coordinates at, int layer, int channel) const {
    static_assert(Rank == 2, "only a texture of two dimensions can be gathered from");
    return four_texels(this->texels_.gather(with.facts(), padded(at), layer, channel));
  }

private:
  static float3 padded(coordinates at) {
    auto all = texel_traits<coordinates>::to(at);
    return {all.x, all.y, all.z};
  }
};

template <class T, int Rank, bool IsLayered, class = indices<Rank + IsLayered>> class flat_texture;

template <class T, int Rank, bool IsLayered, int... Axis>
class flat_texture<T, Rank, IsLayered, sequence<int, Axis...>>
    : public basic_texture<T, Rank, IsLayered> {
  using base = basic_texture<T, Rank, IsLayered>;

public:
  using base::base;
  using typename base::value_type;

  /// Outside the texture, or its levels, every channel is 0.
  value_type fetch(repeated<Axis, index_t>... index, int level = 0) const {
    typename base::place at(index...);
    return base::traits::from(
        this->texels_.template read<image_use::texture>(at.texel, at.layer, level));
  }
  value_type fetch(vec<int, sizeof...(Axis)> at, int level = 0) const {
    return fetch(lane<Axis>(at)..., level);
  }
};

} // namespace detail

/// A storage image: `load(x, y)` and `store(x, y, value)`. `T` is a number or a `vec`, and may be
/// const.
template <class T, int Rank> class image : public detail::storage_image<T, Rank, false> {
public:
  using detail::storage_image<T, Rank, false>::storage_image;
  operator image<const T, Rank>() const
    requires(!detail::one_of<T, const T>)
  {
    return image<const T, Rank>(this->facts());
  }
};

/// The layer follows the coordinates: `load(x, y, layer)`.
template <class T, int Rank> class image_array : public detail::storage_image<T, Rank, true> {
public:
  using detail::storage_image<T, Rank, true>::storage_image;
  operator image_array<const T, Rank>() const
    requires(!detail::one_of<T, const T>)
  {
    return image_array<const T, Rank>(this->facts());
  }
};

/// An image that is only read, with its levels. Coordinates for a sampler run from 0 to 1.
template <class T, int Rank> class texture : public detail::flat_texture<T, Rank, false> {
  using base = detail::flat_texture<T, Rank, false>;

public:
  using base::base;

  auto sample(sampler with, typename base::coordinates at, float level = 0) const {
    return this->sample_layer(with, at, 0, level);
  }
  /// One channel of the four texels of level 0 that a linear filter would blend. With (x, y) as the
  /// first of them, they are (x, y + 1), (x + 1, y + 1), (x + 1, y) and (x, y).
  auto gather(sampler with, typename base::coordinates at, int channel = 0) const {
    return this->gather_layer(with, at, 0, channel);
  }
};

template <class T, int Rank> class texture_array : public detail::flat_texture<T, Rank, true> {
  using base = detail::flat_texture<T, Rank, true>;

public:
  using base::base;

  auto sample(sampler with, typename base::coordinates at, int layer, float level = 0) const {
    return this->sample_layer(with, at, layer, level);
  }
  auto gather(sampler with, typename base::coordinates at, int layer, int channel = 0) const {
    return this->gather_layer(with, at, layer, channel);
  }
};

/// Filters blend across the edges of the faces, whatever the sampler says of edges.
template <class T> class texture_cube : public detail::basic_texture<T, 2, false, true> {
  using base = detail::basic_texture<T, 2, false, true>;
  static_assert(detail::one_of<typename base::traits::channel, float>,
                "a cube's texels are floating-point numbers");

public:
  using base::base;

  auto sample(sampler with, vec<float, 3> direction, float level = 0) const {
    return this->sample_layer(with, direction, 0, level);
  }
  auto gather(sampler with, vec<float, 3> direction, int channel = 0) const {
    return this->gather_layer(with, direction, 0, channel);
  }
};

} // namespace vkk
