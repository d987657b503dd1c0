// What a texture or surface object points to. The runtime writes it, and kernels read it.
//
// An object may sit in any memory, which no image of Vulkan's can. So its texels lie in a buffer,
// and the device library samples them by arithmetic.
#pragma once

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
