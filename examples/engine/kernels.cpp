// One frame: walls, a depth pyramid, culling, the lamps that are left, and bloom.
#include <vkk/image.h>

#include "scene.h"

using namespace vkk;
using int2 = vec<int, 2>;
using float4 = vec<float, 4>;

static int2 pixel() { return {global_id(0), global_id(1)}; }
static float2 pixel_centre() { return float2(pixel()) + 0.5f; }
static float2 place_in_range() { return pixel_centre() / float2(global_size(0), global_size(1)); }

/// A lamp on the screen.
struct Disc {
  Disc(const Scene& scene, const Lamp& lamp)
      : centre(scene.middle +
               float2(lamp.centre.x, -lamp.centre.y) * (scene.focal_length / lamp.centre.z)),
        radius(lamp.radius * scene.focal_length / lamp.centre.z) {}

  float2 centre;
  float radius;
};

[[vkk::kernel]] void draw_walls([[vkk::uniform_buffer]] Scene scene, image<float, 2> depths,
                                image<float4, 2> colours, view<unsigned, 2> nearest_lamps) {
  float2 ray = (pixel_centre() - scene.middle) * float2(1, -1) / scene.focal_length;
  float depth = far_depth, shade = 0.004f;
  for (const Wall& wall : scene.walls) {
    float2 hit = ray * wall.depth;
    if (wall.depth < depth && hit.x > wall.low.x && hit.x < wall.high.x && hit.y > wall.low.y &&
        hit.y < wall.high.y) {
      depth = wall.depth;
      shade = wall.shade;
    }
  }
  depths.store(pixel(), depth);
  colours.store(pixel(), {shade, shade, 1.3f * shade, 1});
  nearest_lamps(global_id(1), global_id(0)) = 0;
}

/// Each texel of the pyramid is the farthest of the four below it.
[[vkk::kernel]] void reduce_depths(texture<float, 2> finer, sampler nearest,
                                   image<float, 2> coarser) {
  auto [a, b, c, d] = finer.gather(nearest, place_in_range());
  coarser.store(pixel(), max(max(a, b), max(c, d)));
}

/// Appends the lamps that may show, and counts them in the last number of `sprites`.
[[vkk::kernel]] void cull([[vkk::uniform_buffer]] Scene scene, texture<float, 2> pyramid,
                          view<const Lamp> lamps, view<int> visible, view<int> sprites) {
  const Lamp& lamp = lamps[global_id()];
  Disc disc(scene, lamp);
  // At this level the disc lies in two texels each way. Those off the screen read as 0.
  int level = min(int(ceil(log2(2 * disc.radius + 2))), pyramid.levels() - 1);
  int2 low = int2(floor(disc.centre - disc.radius)) >> level;
  float farthest = 0;
  for (int corner = 0; corner < 4; ++corner)
    farthest = max(farthest, pyramid.fetch(low + int2(corner % 2, corner / 2), level));
  if (lamp.centre.z < farthest)
    visible[atomic_ref(sprites[2]).fetch_add(1)] = global_id();
}

/// Over (sprite_size, sprite_size, the number of lamps), which only the device knows.
[[vkk::kernel]] void draw_lamps([[vkk::uniform_buffer]] Scene scene, texture<float, 2> depths,
                                view<const Lamp> lamps, view<const int> visible,
                                view<unsigned, 2> nearest_lamps) {
  int index = visible[global_id(2)];
  const Lamp& lamp = lamps[index];
  Disc disc(scene, lamp);
  int2 at = int2(floor(disc.centre)) - sprite_size / 2 + pixel();
  float2 offset = float2(at) + 0.5f - disc.centre;
  if (dot(offset, offset) > disc.radius * disc.radius || lamp.centre.z >= depths.fetch(at))
    return;
  auto nearness = unsigned(65535 * (1 - lamp.centre.z / far_depth));
  atomic_ref(nearest_lamps(at.y, at.x)).fetch_max(nearness << 16 | index);
}

[[vkk::kernel]] void shade_lamps(view<const Lamp> lamps, view<const unsigned, 2> nearest_lamps,
                                 image<float4, 2> colours) {
  if (unsigned nearest = nearest_lamps(global_id(1), global_id(0))) {
    auto [red, green, blue] = lamps[nearest & 0xFFFF].colour;
    colours.store(pixel(), {red, green, blue, 1});
  }
}

/// Four samples between texels cover sixteen of them.
static float4 blurred(texture<float4, 2> from, sampler linear) {
  float2 step = 1 / float2(from.extent(0), from.extent(1));
  float4 total(0);
  for (int corner = 0; corner < 4; ++corner)
    total += from.sample(linear,
                         place_in_range() + step * float2(corner % 2 * 2 - 1, corner / 2 * 2 - 1));
  return total / 4;
}

[[vkk::kernel]] void shrink(texture<float4, 2> finer, sampler linear, image<float4, 2> coarser) {
  coarser.store(pixel(), blurred(finer, linear));
}

[[vkk::kernel]] void spread(texture<float4, 2> coarser, sampler linear, image<float4, 2> finer) {
  finer.store(pixel(), 0.4f * finer.load(pixel()) + 0.6f * blurred(coarser, linear));
}

[[vkk::kernel]] void finish(texture<float4, 2> colours, texture<float4, 2> glow, sampler linear,
                            image<float3, 2> screen) {
  auto [red, green, blue, alpha] =
      colours.fetch(pixel()) + 0.3f * glow.sample(linear, place_in_range());
  float3 light(red, green, blue);
  screen.store(pixel(), sqrt(light / (1 + light)));
}
