// What the compiler, the headers, the device library and the runtime agree on about texture objects
// and surface objects.
#pragma once

enum vkkcc_channel : int { vkkcc_floats, vkkcc_signed_integers, vkkcc_unsigned_integers };
enum vkkcc_object_use : int { vkkcc_samples, vkkcc_fetches, vkkcc_loads, vkkcc_stores };

/// The image that stands for an object which the kernel got as a parameter.
struct vkkcc_image {
  int position; ///< This and the next seven are as in `image_facts`.
  unsigned format;
  int width, height, depth, layers, levels;
  unsigned layer_bytes;
  unsigned sampler; ///< The code of a vkk::Sampler.
  int sampler_position;
  int exists; ///< If it is 0, the others mean nothing.
};

/// What an object of `vkkcc`'s runtime points to, for each level. An object may sit in any memory,
/// which no image of Vulkan's can, so its texels lie in a buffer too.
struct vkkcc_texture {
  unsigned char* bytes;
  unsigned long long row_bytes, slice_bytes;
  int width, height, depth; ///< The depth counts layers too.
  unsigned format;          ///< A vkk::ImageFormat.
  unsigned sampler;         ///< The code of a vkk::Sampler.
  /// 0 if a texel must be converted, and otherwise its size.
  unsigned plain_bytes;
  int levels, is_seamless;
  float level_bias, least_level, greatest_level;
};
