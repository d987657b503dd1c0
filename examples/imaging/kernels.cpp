// The kernels of imaging.py. Volumes are in Fortran order, as scanners and NIfTI files have them.
#include <vkk/kernel.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

/// A mean of each voxel's neighbours that weighs down the distant and the unlike, so edges stay.
[[vkk::kernel]] void bilateral(vkk::spec<int> width, float space_sigma, float value_sigma,
                               vkk::view<const float, 3, vkk::column_major> volume,
                               vkk::view<float, 3, vkk::column_major> smoothed) {
  int x = vkk::global_id(0), y = vkk::global_id(1), z = vkk::global_id(2);
  int radius = width / 2;
  float space_scale = -0.5F / (space_sigma * space_sigma);
  float value_scale = -0.5F / (value_sigma * value_sigma);
  auto inside = [&](int axis, int index) { return std::clamp(index, 0, volume.extent(axis) - 1); };

  float centre = volume(x, y, z), total = 0, weights = 0;
  for (int k = -radius; k <= radius; ++k)
    for (int j = -radius; j <= radius; ++j)
      for (int i = -radius; i <= radius; ++i) {
        float value = volume(inside(0, x + i), inside(1, y + j), inside(2, z + k));
        float weight = std::exp(space_scale * static_cast<float>(i * i + j * j + k * k) +
                                value_scale * (value - centre) * (value - centre));
        total += weight * value;
        weights += weight;
      }
  smoothed(x, y, z) = total / weights;
}

namespace {

using Field = vkk::view<const float, 4, vkk::column_major>;
using Vector = std::array<float, 3>;

/// From -0.5 to 0.5. A hash of its arguments, so no result depends on the order of invocations.
float noise(std::uint32_t seed, std::uint32_t line, std::uint32_t draw) {
  std::uint32_t bits = seed;
  for (std::uint32_t word : {line, draw}) {
    bits = (bits ^ word) * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    bits ^= bits >> 13;
  }
  return static_cast<float>(bits >> 8) * 0x1p-24F - 0.5F;
}

float dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

bool contains(Field field, const Vector& point) {
  for (int axis = 0; axis < 3; ++axis)
    if (!(point[axis] >= 0 && point[axis] < static_cast<float>(field.extent(axis) - 1)))
      return false;
  return true;
}

Vector interpolate(Field field, const Vector& point) {
  Vector sum{};
  for (int corner = 0; corner < 8; ++corner) {
    int voxel[3];
    float weight = 1;
    for (int axis = 0; axis < 3; ++axis) {
      int upper = corner >> axis & 1;
      float fraction = point[axis] - std::floor(point[axis]);
      voxel[axis] = static_cast<int>(point[axis]) + upper;
      weight *= upper != 0 ? fraction : 1 - fraction;
    }
    for (int axis = 0; axis < 3; ++axis)
      sum[axis] += weight * field(voxel[0], voxel[1], voxel[2], axis);
  }
  return sum;
}

} // namespace

/// Follows the field from each start, with some jitter, until the line leaves the volume, the field
/// fades, the line turns too far within a few steps, or `points` is full.
[[vkk::kernel]] void track(Field field, vkk::view<const float, 2> starts, std::uint32_t seed,
                           float step, float jitter, float least_strength, float least_cosine,
                           vkk::view<float, 3> points, vkk::view<int> lengths) {
  constexpr int remembered = 4;
  int line = vkk::global_id();
  Vector point{starts(line, 0), starts(line, 1), starts(line, 2)};
  Vector recent[remembered];

  int length = 0;
  while (length < points.extent(1) && contains(field, point)) {
    Vector heading = interpolate(field, point);
    float strength = std::sqrt(dot(heading, heading));
    if (!(strength > least_strength))
      break;
    for (float& part : heading)
      part /= strength;
    Vector& oldest = recent[length % remembered];
    if (length >= remembered && dot(heading, oldest) < least_cosine)
      break;
    oldest = heading;
    for (int axis = 0; axis < 3; ++axis) {
      points(line, length, axis) = point[axis];
      point[axis] += step * (heading[axis] + jitter * noise(seed, line, 3 * length + axis));
    }
    ++length;
  }
  lengths[line] = length;
}
