// An image in the host's memory, to pass to `host::launch` for an image or a texture.
#pragma once

#include <vkk/image/parameters.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

namespace vkk::host {

/// A handle: copies and parts share the texels, which start as zeros.
class Image {
public:
  Image(ImageFormat format, std::initializer_list<int> size, ImageOptions options = {})
      : rank_(int(size.size())), is_cube_(options.cube) {
    require(rank_ >= 1 && rank_ <= 3 && std::min(size) >= 1, "has one to three positive extents");
    auto extent = [&](int axis) { return axis < rank_ ? size.begin()[axis] : 1; };
    require(options.levels >= 1 &&
                unsigned(options.levels) <= unsigned(std::bit_width(unsigned(std::max(size)))),
            "has at least one level, and none after the one of a single texel");
    require(options.layers >= 1 && (rank_ < 3 || options.layers == 1),
            "has at least one layer, and no more in three dimensions");
    require(!is_cube_ || (rank_ == 2 && extent(0) == extent(1)), "that is a cube has square faces");
    require(format != ImageFormat::opaque, "on the host cannot be opaque");
    facts_ = {
        nullptr,        0, format, extent(0), extent(1), extent(2), is_cube_ ? 6 : options.layers,
        options.levels, 0};
    std::size_t layer_bytes = 0;
    for (int each = 0; each < options.levels; ++each)
      layer_bytes += level_bytes(each);
    facts_.layer_bytes = unsigned(layer_bytes);
    require(facts_.layer_bytes == layer_bytes, "on the host has layers of less than 4 GiB");
    memory_ = std::make_shared<std::vector<unsigned char>>(layer_bytes * facts_.layers);
    facts_.bytes = memory_->data();
  }

  ImageFormat format() const { return facts_.format; }
  int extent(int axis) const { return facts_.size(0)[axis]; }
  int layers() const { return facts_.layers; }
  int levels() const { return facts_.levels; }

  Image level(int index) const {
    require(index >= 0 && index < levels(), "has no such level");
    Image part = *this;
    part.facts_.bytes = facts_.address({0, 0, 0}, 0, index);
    part.facts_.width = facts_.size(index).x;
    part.facts_.height = facts_.size(index).y;
    part.facts_.depth = facts_.size(index).z;
    part.facts_.levels = 1;
    return part;
  }
  Image layer(int index) const {
    require(index >= 0 && index < layers(), "has no such layer");
    Image part = *this;
    part.facts_.bytes = facts_.address({0, 0, 0}, index, 0);
    part.facts_.layers = 1;
    part.is_cube_ = false;
    return part;
  }

  /// The first level of the first layer, row after row, as channels or as whole texels.
  template <class T> std::span<T> data() const {
    return {reinterpret_cast<T*>(facts_.bytes), level_bytes(0) / sizeof(T)};
  }

  template <class T, int Rank> operator image<T, Rank>() const {
    return image<T, Rank>(facts_for<T>(Rank, false));
  }
  template <class T, int Rank> operator image_array<T, Rank>() const {
    return image_array<T, Rank>(facts_for<T>(Rank, true));
  }
  template <class T, int Rank> operator texture<T, Rank>() const {
    return texture<T, Rank>(facts_for<T>(Rank, false));
  }
  template <class T, int Rank> operator texture_array<T, Rank>() const {
    return texture_array<T, Rank>(facts_for<T>(Rank, true));
  }
  template <class T> operator texture_cube<T>() const {
    require(is_cube_, "for a texture_cube must be a cube");
    return texture_cube<T>(facts_for<T>(2, true));
  }

private:
  static void require(bool holds, const std::string& rule) {
    if (!holds)
      throw std::invalid_argument("an image " + rule);
  }

  std::size_t level_bytes(int level) const {
    auto size = facts_.size(level);
    return std::size_t(texel_bytes(format())) * size.x * size.y * size.z;
  }

  template <class T> const vkk::detail::image_facts& facts_for(int rank, bool is_layered) const {
    using namespace vkk::detail;
    using channel = typename texel_traits<remove_const<T>>::channel;
    require(rank == rank_, "must have as many dimensions as its parameter");
    require(is_layered || layers() == 1, "with layers needs a parameter with layers");
    require((encoding_of(format()) == encoding::uint) == one_of<channel, unsigned> &&
                (encoding_of(format()) == encoding::sint) == one_of<channel, int>,
            "must hold the kind of number that its parameter has");
    return facts_;
  }

  std::shared_ptr<std::vector<unsigned char>> memory_;
  vkk::detail::image_facts facts_{};
  int rank_;
  bool is_cube_;
};

} // namespace vkk::host
