// What the host and the kernels both know: glowing lamps among walls, seen along +z.
#pragma once

#include <vkk/kernel/vec.h>

using float2 = vkk::vec<float, 2>;
using float3 = vkk::vec<float, 3>;

struct Lamp {
  float3 centre;
  float radius;
  float3 colour;
};

/// It faces the camera.
struct Wall {
  float2 low, high;
  float depth, shade;
};

struct Scene {
  float2 middle; ///< Of the screen, in pixels.
  float focal_length;
  Wall walls[3];
};

/// In pixels. No lamp is wider on the screen.
inline constexpr int sprite_size = 32;
inline constexpr float far_depth = 100;
