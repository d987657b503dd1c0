// Texture and surface objects as images of the device.
#pragma once

#include <cuda_runtime_api.h>
#include <vkkcc/builtins.h>
#include <vkkcc/texture_object.h>

namespace vkkcc {

/// As `image_form` numbers them. The last is no image's.
enum form : int { line = 1, plane = 2, volume = 3, lines = 5, planes = 6, cube = 10, cubes = 14 };

template <bool IsSigned> struct wide_integer {
  typedef int type;
  static constexpr vkkcc_channel kind = vkkcc_signed_integers;
};
template <> struct wide_integer<false> {
  typedef unsigned type;
  static constexpr vkkcc_channel kind = vkkcc_unsigned_integers;
};
template <class Channel> struct wide_channel : wide_integer<(Channel(-1) < 0)> {};
template <> struct wide_channel<float> {
  typedef float type;
  static constexpr vkkcc_channel kind = vkkcc_floats;
};

/// Four channels as the device library has them.
template <class T> struct four_channels {
  typedef typename texel_type<T>::channel channel;
  static_assert(sizeof(channel) <= 4, "an image's channels have at most 32 bits");

  VKKCC_DEVICE T texel() const {
    T result;
#pragma unroll
    for (unsigned i = 0; i * sizeof(channel) < sizeof(T); ++i)
      reinterpret_cast<channel*>(&result)[i] = channel(values[i]);
    return result;
  }
  VKKCC_DEVICE static four_channels of(T texel) {
    four_channels result = {{0, 0, 0, 1}};
#pragma unroll
    for (unsigned i = 0; i * sizeof(channel) < sizeof(T); ++i)
      result.values[i] = reinterpret_cast<const channel*>(&texel)[i];
    return result;
  }

  typename wide_channel<channel>::type values[4];
};

namespace image {

#define VKKCC_OPERATIONS(Channel, suffix)                                                          \
  __device__ void sample(form, const vkkcc_image*, float x, float y, float z, int layer,           \
                         float level, Channel* to) __asm__("__vkk_image_sample" suffix);           \
  __device__ void gather(const vkkcc_image*, float x, float y, int channel,                        \
                         Channel* to) __asm__("__vkk_image_gather" suffix);                        \
  __device__ void fetch(const vkkcc_image*, int x,                                                 \
                        Channel* to) __asm__("__vkk_image_fetch" suffix);                          \
  __device__ void load(form, const vkkcc_image*, int x, int y, int z, int layer,                   \
                       Channel* to) __asm__("__vkk_image_load" suffix);                            \
  __device__ void store(form, const vkkcc_image*, int x, int y, int z, int layer,                  \
                        const Channel* from) __asm__("__vkk_image_store" suffix);
VKKCC_OPERATIONS(float, "_f")
VKKCC_OPERATIONS(int, "_i")
VKKCC_OPERATIONS(unsigned, "_u")
#undef VKKCC_OPERATIONS
__device__ void sample_cube(const vkkcc_image*, float x, float y, float z, float level,
                            float* to) __asm__("__vkk_image_sample_cube");

#ifdef VKKCC_OBJECTS_ARE_IMAGES
constexpr bool always_exists = true;
#else
constexpr bool always_exists = false;
#endif

typedef int words __attribute__((ext_vector_type(sizeof(vkkcc_image) / 4)));
/// All but `object` are constants. The compiler adds the image to the kernel's arguments.
__device__ words of_object(form, vkkcc_channel, vkkcc_object_use, int may_be_memory,
                           unsigned long long object) noexcept __asm__("vkk.image.of_object");

template <class T, form Form, vkkcc_object_use Use>
__device__ __forceinline__ vkkcc_image of(unsigned long long object) {
  words all = of_object(Form, wide_channel<typename texel_type<T>::channel>::kind, Use,
                        !always_exists, object);
  return {all[0], unsigned(all[1]), all[2],           all[3], all[4], all[5],
          all[6], unsigned(all[7]), unsigned(all[8]), all[9], all[10]};
}

} // namespace image
} // namespace vkkcc
