// Reading and writing surface objects, which are images in a bundle, and otherwise memory.
#pragma once

#include <vkkcc/objects_as_images.h>
#include <vkkcc/objects_in_memory.h>

namespace vkkcc {

struct surface_place {
  /// Returns whether it is then inside. The width counts bytes.
  template <class T>
  VKKCC_DEVICE bool confine(int width, int height, int depth, cudaSurfaceBoundaryMode mode) {
    auto inside = [](int at, int last) { return at < 0 ? 0 : at > last ? last : at; };
    surface_place nearest = {inside(x, width - int(sizeof(T))), inside(y, height - 1),
                             inside(z, depth - 1)};
    if (mode != cudaBoundaryModeClamp && (x != nearest.x || y != nearest.y || z != nearest.z)) {
      if (mode == cudaBoundaryModeTrap)
        vkk::builtin::fault("access outside a surface");
      return false;
    }
    *this = nearest;
    return true;
  }

  int x, y, z; ///< `x` counts bytes, and `z` may be a layer.
};

#ifdef VKKCC_OBJECTS_ARE_IMAGES

/// Calls `access` with the image, the texel's three coordinates and its layer, if it is inside.
template <class T, form Form, vkkcc_object_use Use, class Access>
VKKCC_DEVICE void at_texel(cudaSurfaceObject_t object, surface_place at,
                           cudaSurfaceBoundaryMode mode, Access access) {
  vkkcc_image own = image::of<T, Form, Use>(object);
  if (at.confine<T>(own.width * int(sizeof(T)), own.height, own.depth * own.layers, mode))
    access(&own, at.x / int(sizeof(T)), at.y, Form == volume ? at.z : 0, Form == volume ? 0 : at.z);
}

template <class T, form Form>
VKKCC_DEVICE T read_surface(cudaSurfaceObject_t object, surface_place at,
                            cudaSurfaceBoundaryMode mode) {
  four_channels<T> found = {};
  at_texel<T, Form, vkkcc_loads>(object, at, mode, [&](const vkkcc_image* own, auto... place) {
    image::load(Form, own, place..., found.values);
  });
  return found.texel();
}

template <class T, form Form>
VKKCC_DEVICE void write_surface(T value, cudaSurfaceObject_t object, surface_place at,
                                cudaSurfaceBoundaryMode mode) {
  at_texel<T, Form, vkkcc_stores>(object, at, mode, [&](const vkkcc_image* own, auto... place) {
    image::store(Form, own, place..., four_channels<T>::of(value).values);
  });
}

#else

/// Null outside the surface.
template <class T>
VKKCC_DEVICE T* address_in(cudaSurfaceObject_t object, surface_place at,
                           cudaSurfaceBoundaryMode mode) {
  const vkkcc_texture& surface = *memory::of(object);
  if (!at.confine<T>(surface.width * int(surface.plain_bytes), surface.height, surface.depth, mode))
    return nullptr;
  return reinterpret_cast<T*>(surface.bytes + at.z * surface.slice_bytes +
                              at.y * surface.row_bytes + at.x);
}

template <class T, form>
VKKCC_DEVICE T read_surface(cudaSurfaceObject_t object, surface_place at,
                            cudaSurfaceBoundaryMode mode) {
  const T* place = address_in<T>(object, at, mode);
  return place ? *place : T();
}

template <class T, form>
VKKCC_DEVICE void write_surface(T value, cudaSurfaceObject_t object, surface_place at,
                                cudaSurfaceBoundaryMode mode) {
  if (T* place = address_in<T>(object, at, mode))
    *place = value;
}

#endif

} // namespace vkkcc

#define VKKCC_LIST(...) __VA_ARGS__
#define VKKCC_SURFACE(name, form, parameters, ...)                                                 \
  template <class T>                                                                               \
  VKKCC_DEVICE T name##read(cudaSurfaceObject_t object, VKKCC_LIST parameters,                     \
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                 \
    return vkkcc::read_surface<T, vkkcc::form>(object, {__VA_ARGS__}, mode);                       \
  }                                                                                                \
  template <class T>                                                                               \
  VKKCC_DEVICE void name##read(T* to, cudaSurfaceObject_t object, VKKCC_LIST parameters,           \
                               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {              \
    *to = vkkcc::read_surface<T, vkkcc::form>(object, {__VA_ARGS__}, mode);                        \
  }                                                                                                \
  template <class T>                                                                               \
  VKKCC_DEVICE void name##write(T value, cudaSurfaceObject_t object, VKKCC_LIST parameters,        \
                                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {             \
    vkkcc::write_surface<T, vkkcc::form>(value, object, {__VA_ARGS__}, mode);                      \
  }

VKKCC_SURFACE(surf1D, line, (int x), x, 0, 0)
VKKCC_SURFACE(surf2D, plane, (int x, int y), x, y, 0)
VKKCC_SURFACE(surf3D, volume, (int x, int y, int z), x, y, z)
VKKCC_SURFACE(surf1DLayered, lines, (int x, int layer), x, 0, layer)
VKKCC_SURFACE(surf2DLayered, planes, (int x, int y, int layer), x, y, layer)
VKKCC_SURFACE(surfCubemap, planes, (int x, int y, int face), x, y, face)

#undef VKKCC_LIST
#undef VKKCC_SURFACE
