#pragma once

namespace vkk {

/// How a texture is read between its texels and beyond its edges. It is a value that belongs to no
/// device: `Sampler{.filter = Sampler::nearest, .edges = Sampler::repeat}`.
struct Sampler {
  enum Filter : unsigned char { nearest, linear };
  /// Beyond a `border` lie texels whose channels are 0.
  enum Edge : unsigned char { clamp, repeat, mirror, border };

  /// One for every axis, or one for each.
  struct Edges {
    constexpr Edges(Edge every) : x(every), y(every), z(every) {}
    constexpr Edges(Edge x, Edge y, Edge z = clamp) : x(x), y(y), z(z) {}
    constexpr Edge operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    bool operator==(const Edges&) const = default;

    Edge x, y, z;
  };

  Filter filter = linear;
  Edges edges = clamp;
  Filter level_filter = filter;
  /// If not, coordinates count texels. Only OpenCL C and CUDA take such a sampler.
  bool normalized = true;

  bool operator==(const Sampler&) const = default;

  /// The word that a kernel gets, which docs/manifest.md describes.
  constexpr unsigned code() const {
    return unsigned(filter) | unsigned(level_filter) << 1 | unsigned(edges.x) << 2 |
           unsigned(edges.y) << 4 | unsigned(edges.z) << 6 | (normalized ? 0 : 256U);
  }
  static constexpr Sampler from_code(unsigned code) {
    return {Filter(code & 1),
            {Edge(code >> 2 & 3), Edge(code >> 4 & 3), Edge(code >> 6 & 3)},
            Filter(code >> 1 & 1),
            (code & 256) == 0};
  }
};

} // namespace vkk
