// Sampling by arithmetic, with Vulkan's rules, where no texture unit does it.
//
// A `Fetch` takes a texel's three coordinates and gives its channels.
#pragma once

#include <vkk/common/sampler.h>
#include <vkk/image/coding.h>

namespace vkk::detail {

using int3 = vec<int, 3>;
using float3 = vec<float, 3>;

inline int floor_to_int(float position) {
  return int(__builtin_floorf(clamped(position, -0x1p29f, 0x1p29f)));
}

/// Negative for the border.
inline int wrapped(int index, int extent, Sampler::Edge edge) {
  if (index >= 0 && index < extent)
    return index;
  if (edge == Sampler::clamp || edge == Sampler::border)
    return edge == Sampler::border ? -1 : index < 0 ? 0 : extent - 1;
  int period = edge == Sampler::mirror ? 2 * extent : extent;
  int within = index % period + (index % period < 0 ? period : 0);
  return within < extent ? within : period - 1 - within;
}

/// The two texels around a position along each axis, and the weight of the second.
template <int Rank> struct neighbourhood {
  explicit neighbourhood(float3 position)
      : first(floor_to_int(position.x - 0.5f), floor_to_int(position.y - 0.5f),
              floor_to_int(position.z - 0.5f)),
        fraction(
            lanewise([](float at, int start) { return clamped(at - 0.5f - float(start), 0, 1); },
                     position, first)) {}

  /// Bit k of `corner` chooses the second texel along axis k.
  int3 texel(int corner) const { return first + int3(corner & 1, corner >> 1 & 1, corner >> 2); }
  float weight(int corner) const {
    auto along = [&](int axis, float part) {
      return axis >= Rank ? 1 : (corner >> axis & 1) != 0 ? part : 1 - part;
    };
    return along(0, fraction.x) * along(1, fraction.y) * along(2, fraction.z);
  }

  int3 first;
  float3 fraction;
};

/// One level of one layer, continued beyond its edges.
template <class Channel, int Rank, class Fetch> struct flat_level {
  rgba<Channel> at(int3 texel) const {
    texel = {wrapped(texel.x, size.x, edges.x), Rank > 1 ? wrapped(texel.y, size.y, edges.y) : 0,
             Rank > 2 ? wrapped(texel.z, size.z, edges.z) : 0};
    if ((texel.x | texel.y | texel.z) < 0)
      return {0, 0, 0, has_alpha ? 0 : 1};
    return fetch(texel);
  }

  int3 size;
  Sampler::Edges edges;
  bool has_alpha;
  Fetch fetch;
};

/// A face of a cube, and a position on it from 0 to 1.
struct cube_point {
  explicit cube_point(float3 direction) {
    auto [x, y, z] = lanewise([](float part) { return __builtin_fabsf(part); }, direction);
    int axis = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
    float major = axis == 2 ? direction.z : axis == 1 ? direction.y : direction.x;
    face = 2 * axis + (major < 0 ? 1 : 0);
    float across = axis == 0 ? -direction.z : direction.x;
    float down = axis == 1 ? direction.z : -direction.y;
    s = 0.5f * across / (axis == 1 ? __builtin_fabsf(major) : major) + 0.5f;
    t = 0.5f * down / (axis == 1 ? major : __builtin_fabsf(major)) + 0.5f;
  }

  /// The inverse, for coordinates from -1 to 1.
  static float3 direction(int face, float across, float down) {
    float sign = (face & 1) != 0 ? -1 : 1;
    if (face < 2)
      return {sign, -down, -sign * across};
    return face < 4 ? float3(across, sign, sign * down) : float3(sign * across, -down, sign);
  }

  int face;
  float s, t;
};

/// One level of a cube's face, continued onto its neighbours. `fetch` takes the face as `z`.
template <class Fetch> struct cube_level {
  rgba<float> at(int3 texel) const {
    int3 inside = nearest_inside(texel.x, texel.y, face);
    if (inside.x == texel.x || inside.y == texel.y)
      return fetch(across_edge(texel.x, texel.y));
    // Only three texels meet at a corner of the cube.
    rgba<float> total(0);
    for (int each = 0; each < 3; ++each)
      total += fetch(across_edge(each == 1 ? texel.x : inside.x, each == 2 ? texel.y : inside.y));
    return total / 3;
  }

  int3 nearest_inside(int x, int y, int on) const {
    return {wrapped(x, side, Sampler::clamp), wrapped(y, side, Sampler::clamp), on};
  }
  int3 across_edge(int x, int y) const {
    auto length = float(side);
    cube_point point(
        cube_point::direction(face, float(2 * x + 1) / length - 1, float(2 * y + 1) / length - 1));
    return nearest_inside(floor_to_int(point.s * length), floor_to_int(point.t * length),
                          point.face);
  }

  int side, face;
  Fetch fetch;
};

/// A texel that is the whole of a blend keeps its bits.
inline rgba<float> with_share(rgba<float> total, float weight, rgba<float> texel) {
  return weight == 1 ? texel : total + weight * texel;
}

/// `position` counts texels. Integers are never blended.
template <class Channel, int Rank, class Level>
rgba<Channel> filtered(const Level& level, float3 position, Sampler::Filter filter) {
  int3 nearest = lanewise(floor_to_int, position);
  if constexpr (one_of<Channel, float>) {
    // Both filters go through one loop, so that the code of a fetch is there once.
    bool blends = filter == Sampler::linear;
    neighbourhood<Rank> around(position);
    rgba<float> total(0);
    for (int corner = 0; corner < (blends ? 1 << Rank : 1); ++corner)
      if (float weight = blends ? around.weight(corner) : 1; weight != 0)
        total = with_share(total, weight, level.at(blends ? around.texel(corner) : nearest));
    return total;
  } else {
    return level.at(nearest);
  }
}

template <class Channel, class Level>
rgba<Channel> gathered(const Level& level, float3 position, int channel) {
  neighbourhood<2> around(position);
  rgba<Channel> found(0);
  for (int step = 0; step < 4; ++step) {
    // The corners 2, 3, 1 and 0.
    rgba<Channel> texel = level.at(around.texel(0x1E >> 2 * step & 3));
    found = {found.y, found.z, found.w,
             channel == 0   ? texel.x
             : channel == 1 ? texel.y
             : channel == 2 ? texel.z
                            : texel.w};
  }
  return found;
}

/// `sample` takes a whole level.
template <class Channel, class Sample>
rgba<Channel> across_levels(float level, int count, Sampler::Filter filter, Sample sample) {
  level = clamped(level, 0, float(count - 1));
  int nearest = int(__builtin_ceilf(level - 0.5f));
  if constexpr (one_of<Channel, float>) {
    int first = filter == Sampler::linear ? int(level) : nearest;
    float fraction = filter == Sampler::linear ? level - float(first) : 0;
    rgba<float> total(0);
    for (int step = 0; step < (fraction != 0 ? 2 : 1); ++step)
      total = with_share(total, step == 0 ? 1 - fraction : fraction, sample(first + step));
    return total;
  } else {
    return sample(nearest);
  }
}

} // namespace vkk::detail
