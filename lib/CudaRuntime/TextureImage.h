// A copy of a texture object's arrays as an image, so that the device's texture unit can read it.
#pragma once

#include "Allocations.h"
#include "TextureArrays.h"

#include <vkk/runtime/image.h>
#include <vkkcc/texture_object.h>

namespace vkk::cuda {

class TextureImage {
public:
  /// Null if no image would read as the object does, or if a pointer could change its texels.
  static std::shared_ptr<TextureImage> make(std::span<const cudaArray> levels,
                                            const vkkcc_texture &description);

  TextureImage(std::span<const cudaArray> levels, const vkkcc_texture &description);

  /// Queues the copies of what has changed. Null if the kernel must read the object's memory.
  const Image *current(const Parameter &parameter);

  const Sampler sampler;

private:
  struct Level {
    Array texels;
    std::shared_ptr<const ArrayWrites> writes;
    std::optional<std::uint64_t> copies_seen{};
  };

  bool suits(const Parameter &parameter) const;
  std::optional<Image> make_image() const;

  const cudaArray first_;
  const ImageFormat format_;
  std::mutex mutex_;
  std::vector<Level> levels_;
  /// It is made at the first launch that can use it, since it takes as much memory as the arrays.
  bool was_tried_ = false;
  std::optional<Image> image_;
};

/// A texel for a parameter that the kernel will not read.
Image stand_in_for(const Parameter &parameter);

} // namespace vkk::cuda
