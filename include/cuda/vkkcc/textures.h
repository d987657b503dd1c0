// Reading texture objects, and reading and writing surface objects.
#pragma once

#include <cuda_runtime_api.h>
#include <vkkcc/builtins.h>
#include <vkkcc/texture_object.h>

#define VKKCC_SAMPLING(Channel, name, symbol)                                                      \
  __device__ void name(const vkkcc_texture* levels, float x, float y, float z, int layer,          \
                       float level, Channel* to) __asm__("__vkk_texture_" symbol);
#define VKKCC_READING(Channel, suffix)                                                             \
  VKKCC_SAMPLING(Channel, sample_1, "1" suffix)                                                    \
  VKKCC_SAMPLING(Channel, sample_2, "2" suffix)                                                    \
  VKKCC_SAMPLING(Channel, sample_3, "3" suffix)                                                    \
  __device__ void fetch_texel(const vkkcc_texture* level, int x,                                   \
                              Channel* to) __asm__("__vkk_texture_fetch" suffix);                  \
  __device__ void gather_texels(const vkkcc_texture* level, float x, float y, int channel,         \
                                Channel* to) __asm__("__vkk_texture_gather" suffix);

namespace vkkcc {

VKKCC_READING(float, "_f")
VKKCC_READING(int, "_i")
VKKCC_READING(unsigned, "_u")
VKKCC_SAMPLING(float, sample_cube, "cube")

template <class T> VKKCC_DEVICE const vkkcc_texture* texture_of(unsigned long long object) {
#ifdef __VKKC_DESCRIPTORS__
  static_assert(sizeof(T) == 0, "textures and surfaces need --addressing=physical");
#endif
  return reinterpret_cast<const vkkcc_texture*>(object); // NOLINT(performance-no-int-to-ptr)
}

template <bool IsSigned> struct wide_integer {
  typedef int type;
};
template <> struct wide_integer<false> {
  typedef unsigned type;
};
template <class Channel> struct wide_channel : wide_integer<(Channel(-1) < 0)> {};
template <> struct wide_channel<float> {
  typedef float type;
};

/// Four channels as the device library gives them.
template <class T> struct four_channels {
  typedef typename texel_type<T>::channel channel;

  VKKCC_DEVICE T texel() const {
    T result;
#pragma unroll
    for (unsigned i = 0; i * sizeof(channel) < sizeof(T); ++i)
      reinterpret_cast<channel*>(&result)[i] = channel(values[i]);
    return result;
  }

  typename wide_channel<channel>::type values[4];
};

/// Null outside the surface, unless the mode moves the place inside. `x` counts bytes.
template <class T>
VKKCC_DEVICE T* surface_place(cudaSurfaceObject_t object, int x, int y, int z,
                              cudaSurfaceBoundaryMode mode) {
  const vkkcc_texture& surface = *texture_of<T>(object);
  int last_x = surface.width * int(surface.plain_bytes) - int(sizeof(T));
  int inside_x = x < 0 ? 0 : x > last_x ? last_x : x;
  int inside_y = y < 0 ? 0 : y >= surface.height ? surface.height - 1 : y;
  int inside_z = z < 0 ? 0 : z >= surface.depth ? surface.depth - 1 : z;
  if (mode != cudaBoundaryModeClamp && (x != inside_x || y != inside_y || z != inside_z)) {
    if (mode == cudaBoundaryModeTrap)
      vkk::builtin::fault("access outside a surface");
    return nullptr;
  }
  return reinterpret_cast<T*>(surface.bytes + inside_z * surface.slice_bytes +
                              inside_y * surface.row_bytes + inside_x);
}

} // namespace vkkcc

#define VKKCC_LIST(...) __VA_ARGS__
#define VKKCC_TEXTURE(name, parameters, names, reader, operands)                                   \
  template <class T> VKKCC_DEVICE T name(cudaTextureObject_t object, VKKCC_LIST parameters) {      \
    vkkcc::four_channels<T> found;                                                                 \
    vkkcc::reader(vkkcc::texture_of<T>(object), VKKCC_LIST operands, found.values);                \
    return found.texel();                                                                          \
  }                                                                                                \
  template <class T>                                                                               \
  VKKCC_DEVICE void name(T* to, cudaTextureObject_t object, VKKCC_LIST parameters) {               \
    *to = name<T>(object, VKKCC_LIST names);                                                       \
  }
#define VKKCC_WITH_LEVELS(name, parameters, names, reader, ...)                                    \
  VKKCC_TEXTURE(name, parameters, names, reader, (__VA_ARGS__, 0))                                 \
  VKKCC_TEXTURE(name##Lod, (VKKCC_LIST parameters, float level), (VKKCC_LIST names, level),        \
                reader, (__VA_ARGS__, level))

// clang-format off
VKKCC_WITH_LEVELS(tex1D, (float x), (x), sample_1, x, 0, 0, 0)
VKKCC_WITH_LEVELS(tex2D, (float x, float y), (x, y), sample_2, x, y, 0, 0)
VKKCC_WITH_LEVELS(tex3D, (float x, float y, float z), (x, y, z), sample_3, x, y, z, 0)
VKKCC_WITH_LEVELS(tex1DLayered, (float x, int layer), (x, layer), sample_1, x, 0, 0, layer)
VKKCC_WITH_LEVELS(tex2DLayered, (float x, float y, int layer), (x, y, layer), sample_2, x, y, 0, layer)
VKKCC_WITH_LEVELS(texCubemap, (float x, float y, float z), (x, y, z), sample_cube, x, y, z, 0)
VKKCC_WITH_LEVELS(texCubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer), sample_cube, x, y, z, layer)
VKKCC_TEXTURE(tex2Dgather, (float x, float y, int channel = 0), (x, y, channel), gather_texels, (x, y, channel))
// clang-format on

template <class T> VKKCC_DEVICE T tex1Dfetch(cudaTextureObject_t object, int x) {
  const vkkcc_texture* texture = vkkcc::texture_of<T>(object);
  if (x < 0 || x >= texture->width)
    return T();
  if (texture->plain_bytes == sizeof(T))
    return reinterpret_cast<const T*>(texture->bytes)[x];
  vkkcc::four_channels<T> found;
  vkkcc::fetch_texel(texture, x, found.values);
  return found.texel();
}
template <class T> VKKCC_DEVICE void tex1Dfetch(T* to, cudaTextureObject_t object, int x) {
  *to = tex1Dfetch<T>(object, x);
}

#define VKKCC_SURFACE(name, parameters, ...)                                                       \
  template <class T>                                                                               \
  VKKCC_DEVICE T name##read(cudaSurfaceObject_t object, VKKCC_LIST parameters,                     \
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                 \
    const T* place = vkkcc::surface_place<T>(object, __VA_ARGS__, mode);                           \
    return place ? *place : T();                                                                   \
  }                                                                                                \
  template <class T>                                                                               \
  VKKCC_DEVICE void name##read(T* to, cudaSurfaceObject_t object, VKKCC_LIST parameters,           \
                               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {              \
    const T* place = vkkcc::surface_place<T>(object, __VA_ARGS__, mode);                           \
    *to = place ? *place : T();                                                                    \
  }                                                                                                \
  template <class T>                                                                               \
  VKKCC_DEVICE void name##write(T value, cudaSurfaceObject_t object, VKKCC_LIST parameters,        \
                                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {             \
    if (T* place = vkkcc::surface_place<T>(object, __VA_ARGS__, mode))                             \
      *place = value;                                                                              \
  }

VKKCC_SURFACE(surf1D, (int x), x, 0, 0)
VKKCC_SURFACE(surf2D, (int x, int y), x, y, 0)
VKKCC_SURFACE(surf3D, (int x, int y, int z), x, y, z)
VKKCC_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
VKKCC_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
VKKCC_SURFACE(surfCubemap, (int x, int y, int face), x, y, face)

#undef VKKCC_SAMPLING
#undef VKKCC_READING
#undef VKKCC_LIST
#undef VKKCC_TEXTURE
#undef VKKCC_WITH_LEVELS
#undef VKKCC_SURFACE
