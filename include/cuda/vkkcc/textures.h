// Reading texture objects: from an image where the object has one, and otherwise from memory.
#pragma once

#include <vkkcc/objects_as_images.h>
#include <vkkcc/objects_in_memory.h>

namespace vkkcc {

template <class T, form Form, class InImage, class InMemory>
__device__ __forceinline__ T read_texture(cudaTextureObject_t object, InImage in_image,
                                          InMemory in_memory) {
  four_channels<T> found;
  vkkcc_image own = image::of<T, Form, vkkcc_samples>(object);
  if (image::always_exists || own.exists != 0)
    in_image(&own, found.values);
  else
    in_memory(memory::of(object), found.values);
  return found.texel();
}

template <class T, form Form>
__device__ __forceinline__ T sample(cudaTextureObject_t object, float x, float y, float z,
                                    int layer, float level) {
  return read_texture<T, Form>(
      object,
      [&](const vkkcc_image* own, auto* to) {
        image::sample(Form, own, x, y, z, layer, level, to);
      },
      [&](const vkkcc_texture* levels, auto* to) {
        if (Form == volume)
          memory::sample_3(levels, x, y, z, layer, level, to);
        else if (Form == plane || Form == planes)
          memory::sample_2(levels, x, y, z, layer, level, to);
        else
          memory::sample_1(levels, x, y, z, layer, level, to);
      });
}

template <class T, form Form>
__device__ __forceinline__ T sample_cube(cudaTextureObject_t object, float x, float y, float z,
                                         int layer, float level) {
  static_assert(Form == cube || !image::always_exists, "a bundle has no arrays of cubes");
  auto in_memory = [&](const vkkcc_texture* levels, float* to) {
    memory::sample_cube(levels, x, y, z, layer, level, to);
  };
  if (Form == cube)
    return read_texture<T, cube>(
        object,
        [&](const vkkcc_image* own, float* to) { image::sample_cube(own, x, y, z, level, to); },
        in_memory);
  four_channels<T> found;
  in_memory(memory::of(object), found.values);
  return found.texel();
}

template <class T, form Form>
__device__ __forceinline__ T gather(cudaTextureObject_t object, float x, float y, int channel) {
  return read_texture<T, Form>(
      object, [&](const vkkcc_image* own, auto* to) { image::gather(own, x, y, channel, to); },
      [&](const vkkcc_texture* level, auto* to) { memory::gather(level, x, y, channel, to); });
}

} // namespace vkkcc

#define VKKCC_LIST(...) __VA_ARGS__
#define VKKCC_TEXTURE(name, parameters, names, reader, form, operands)                             \
  template <class T>                                                                               \
  __device__ __forceinline__ T name(cudaTextureObject_t object, VKKCC_LIST parameters) {           \
    return vkkcc::reader<T, vkkcc::form>(object, VKKCC_LIST operands);                             \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ __forceinline__ void name(T* to, cudaTextureObject_t object, VKKCC_LIST parameters) { \
    *to = name<T>(object, VKKCC_LIST names);                                                       \
  }
#define VKKCC_WITH_LEVELS(name, parameters, names, reader, form, ...)                              \
  VKKCC_TEXTURE(name, parameters, names, reader, form, (__VA_ARGS__, 0))                           \
  VKKCC_TEXTURE(name##Lod, (VKKCC_LIST parameters, float level), (VKKCC_LIST names, level),        \
                reader, form, (__VA_ARGS__, level))

// clang-format off
VKKCC_WITH_LEVELS(tex1D, (float x), (x), sample, line, x, 0, 0, 0)
VKKCC_WITH_LEVELS(tex2D, (float x, float y), (x, y), sample, plane, x, y, 0, 0)
VKKCC_WITH_LEVELS(tex3D, (float x, float y, float z), (x, y, z), sample, volume, x, y, z, 0)
VKKCC_WITH_LEVELS(tex1DLayered, (float x, int layer), (x, layer), sample, lines, x, 0, 0, layer)
VKKCC_WITH_LEVELS(tex2DLayered, (float x, float y, int layer), (x, y, layer), sample, planes, x, y, 0, layer)
VKKCC_WITH_LEVELS(texCubemap, (float x, float y, float z), (x, y, z), sample_cube, cube, x, y, z, 0)
VKKCC_WITH_LEVELS(texCubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer), sample_cube, cubes, x, y, z, layer)
VKKCC_TEXTURE(tex2Dgather, (float x, float y, int channel = 0), (x, y, channel), gather, plane, (x, y, channel))
// clang-format on

#undef VKKCC_LIST
#undef VKKCC_TEXTURE
#undef VKKCC_WITH_LEVELS

template <class T> VKKCC_DEVICE T tex1Dfetch(cudaTextureObject_t object, int x) {
  vkkcc::four_channels<T> found;
#ifdef VKKCC_OBJECTS_ARE_IMAGES
  vkkcc_image own = vkkcc::image::of<T, vkkcc::line, vkkcc_fetches>(object);
  vkkcc::image::fetch(&own, x, found.values);
#else
  const vkkcc_texture* texture = vkkcc::memory::of(object);
  if (x < 0 || x >= texture->width)
    return T();
  if (texture->plain_bytes == sizeof(T))
    return reinterpret_cast<const T*>(texture->bytes)[x];
  vkkcc::memory::fetch(texture, x, found.values);
#endif
  return found.texel();
}
template <class T> VKKCC_DEVICE void tex1Dfetch(T* to, cudaTextureObject_t object, int x) {
  *to = tex1Dfetch<T>(object, x);
}
