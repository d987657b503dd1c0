// A path tracer in plain C++, which knows nothing of GPUs.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <variant>

struct Vec3 {
  float x, y, z;

  Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vec3 operator*(Vec3 other) const { return {x * other.x, y * other.y, z * other.z}; }
  Vec3 operator*(float scale) const { return {x * scale, y * scale, z * scale}; }
  float dot(Vec3 other) const { return x * other.x + y * other.y + z * other.z; }
  Vec3 unit() const { return *this * (1 / std::sqrt(dot(*this))); }
  Vec3 reflected(Vec3 normal) const { return *this - normal * (2 * dot(normal)); }
};

struct Ray {
  Vec3 origin, direction;
};

class Random {
public:
  explicit Random(std::uint32_t seed) : state_(seed * 0x9E3779B1U) {}

  float uniform() {
    std::uint32_t bits = state_ = state_ * 1664525U + 1013904223U;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    return static_cast<float>((bits ^ bits >> 13) >> 8) * 0x1p-24F;
  }

  Vec3 direction() {
    float z = 2 * uniform() - 1;
    float angle = 2 * std::numbers::pi_v<float> * uniform();
    float radius = std::sqrt(1 - z * z);
    return {radius * std::cos(angle), radius * std::sin(angle), z};
  }

private:
  std::uint32_t state_;
};

struct Bounce {
  Vec3 direction, tint;
};

struct Matte {
  Vec3 colour;

  std::optional<Bounce> scatter(Vec3 /*incoming*/, Vec3 normal, Random& random) const {
    return Bounce{(normal + random.direction() * 0.999F).unit(), colour};
  }
};

struct Metal {
  Vec3 colour;
  float roughness;

  std::optional<Bounce> scatter(Vec3 incoming, Vec3 normal, Random& random) const {
    Vec3 outgoing = incoming.reflected(normal) + random.direction() * roughness;
    if (outgoing.dot(normal) <= 0)
      return std::nullopt;
    return Bounce{outgoing.unit(), colour};
  }
};

struct Glass {
  float index;

  std::optional<Bounce> scatter(Vec3 incoming, Vec3 normal, Random& random) const {
    bool enters = incoming.dot(normal) < 0;
    Vec3 facing = enters ? normal : normal * -1;
    float ratio = enters ? 1 / index : index;
    float cosine = -incoming.dot(facing);
    float bent_squared = 1 - ratio * ratio * (1 - cosine * cosine);
    // Schlick's approximation of the share that is reflected.
    float head_on = (1 - index) * (1 - index) / ((1 + index) * (1 + index));
    float grazing = (1 - cosine) * (1 - cosine);
    if (bent_squared < 0 ||
        random.uniform() < head_on + (1 - head_on) * grazing * grazing * (1 - cosine))
      return Bounce{incoming.reflected(facing), {1, 1, 1}};
    return Bounce{(incoming * ratio + facing * (ratio * cosine - std::sqrt(bent_squared))).unit(),
                  {1, 1, 1}};
  }
};

using Material = std::variant<Matte, Metal, Glass>;

struct Sphere {
  Vec3 centre;
  float radius;
  Material material;

  std::optional<float> distance_along(const Ray& ray) const {
    Vec3 to_centre = centre - ray.origin;
    float middle = to_centre.dot(ray.direction);
    float half_squared = middle * middle - to_centre.dot(to_centre) + radius * radius;
    if (half_squared < 0)
      return std::nullopt;
    for (float distance : {middle - std::sqrt(half_squared), middle + std::sqrt(half_squared)})
      if (distance > 0.01F)
        return distance;
    return std::nullopt;
  }
};

class Scene {
public:
  Vec3 light_along(Ray ray, Random& random) const {
    Vec3 tint{1, 1, 1};
    for (int depth = 0; depth < 8; ++depth) {
      std::optional<Hit> hit = nearest(ray);
      if (!hit)
        return tint * sky(ray.direction);
      std::optional<Bounce> bounce = std::visit(
          [&](const auto& material) {
            return material.scatter(ray.direction, hit->normal, random);
          },
          hit->material);
      if (!bounce)
        break;
      tint = tint * bounce->tint;
      ray = {hit->point, bounce->direction};
    }
    return {};
  }

private:
  struct Hit {
    float distance;
    Vec3 point, normal;
    Material material;
  };

  std::optional<Hit> nearest(const Ray& ray) const {
    std::optional<Hit> hit;
    for (const Sphere& sphere : spheres_)
      if (auto distance = sphere.distance_along(ray);
          distance && (!hit || distance < hit->distance)) {
        Vec3 point = ray.origin + ray.direction * *distance;
        hit = Hit{*distance, point, (point - sphere.centre).unit(), sphere.material};
      }
    return hit;
  }

  static Vec3 sky(Vec3 direction) {
    float height = std::max(direction.y, 0.0F);
    return Vec3{0.9F, 0.92F, 1} * (1 - height) + Vec3{0.3F, 0.5F, 1} * height;
  }

  std::array<Sphere, 5> spheres_{{{{0, -100.5F, -3}, 100, Matte{{0.5F, 0.5F, 0.45F}}},
                                  {{0, 0, -3}, 0.5F, Matte{{0.8F, 0.12F, 0.1F}}},
                                  {{1.1F, 0, -3}, 0.5F, Metal{{0.9F, 0.7F, 0.3F}, 0.08F}},
                                  {{-1.1F, 0, -3}, 0.5F, Glass{1.5F}},
                                  {{-0.45F, -0.33F, -2.3F}, 0.17F, Matte{{0.1F, 0.3F, 0.7F}}}}};
};

struct Camera {
  Vec3 position;
  float focal_length; ///< In heights of the picture.
  int samples;
};

struct Pixel {
  std::uint8_t red, green, blue;
};

inline Pixel trace_pixel(const Camera& camera, int x, int y, int width, int height) {
  Scene scene;
  Random random(y * width + x);
  Vec3 light{};
  for (int sample = 0; sample < camera.samples; ++sample) {
    Vec3 direction{static_cast<float>(2 * x - width) / 2 + random.uniform(),
                   static_cast<float>(height - 2 * y) / 2 - random.uniform(),
                   -camera.focal_length * static_cast<float>(height)};
    light = light + scene.light_along({camera.position, direction.unit()}, random);
  }
  auto encode = [&](float sum) {
    float mean = std::min(sum / static_cast<float>(camera.samples), 1.0F);
    return static_cast<std::uint8_t>(255 * std::sqrt(mean));
  };
  return {encode(light.x), encode(light.y), encode(light.z)};
}
