#include "TextureArrays.h"

#include "Context.h"
#include "Errors.h"

#include <bit>
#include <memory>

namespace vkk::cuda {
namespace {

cudaArray make_array(const cudaChannelFormatDesc &channels, cudaExtent extent, unsigned flags) {
  constexpr std::size_t max_extent = 1 << 19;
  check_channels(channels);
  cudaArray array{channels, extent, flags, nullptr};
  require(extent.width > 0 && std::max({extent.width, extent.height, extent.depth}) <= max_extent);
  require(array.is_layered() ? extent.depth > 0 : extent.height > 0 || extent.depth == 0);
  if (array.is_cube())
    require(extent.width == extent.height && extent.depth % 6 == 0 &&
            (array.is_layered() || extent.depth == 6));
  Context &context = Context::usable();
  Allocation texels =
      context.allocate(array.pitched().pitch * array.rows() * array.slices(), cudaMemoryTypeDevice);
  texels.writes = std::make_shared<ArrayWrites>();
  array.memory = context.allocations.add(std::move(texels));
  return array;
}

void check_inside(const cudaArray &array, const cudaPos &corner, const cudaExtent &bytes) {
  auto fits = [](std::size_t start, std::size_t count, std::size_t whole) {
    return start <= whole && count <= whole - start;
  };
  require(fits(corner.x, bytes.width, array.pitched().pitch) &&
          fits(corner.y, bytes.height, array.rows()) &&
          fits(corner.z, bytes.depth, array.slices()));
}

/// Calls `copy` with the address of that byte and the pitch, if the rectangle lies in the array.
template <class Copy>
cudaError_t with_rectangle(const cudaArray *array, cudaPos corner, cudaExtent bytes, Copy copy) {
  cudaError_t status = guarded([&] { check_inside(result_in(array), corner, bytes); });
  if (status != cudaSuccess)
    return status;
  std::size_t pitch = array->pitched().pitch;
  return copy(static_cast<char *>(array->memory) + corner.y * pitch + corner.x, pitch);
}

} // namespace

Allocation allocation_of(const cudaArray &array) {
  return Context::usable().allocations.find(array.memory)->allocation;
}

void check_channels(const cudaChannelFormatDesc &channels) {
  auto [x, y, z, w, kind] = channels;
  bool has_width = x == 32 || x == 16 || (x == 8 && kind != cudaChannelFormatKindFloat);
  require(has_width && static_cast<unsigned>(kind) <= cudaChannelFormatKindFloat && z == w &&
              (y == x ? z == 0 || z == x : y == 0 && z == 0),
          cudaErrorInvalidChannelDescriptor);
}

cudaMemcpy3DParms without_arrays(cudaMemcpy3DParms copy) {
  const cudaArray *either = copy.srcArray != nullptr ? copy.srcArray : copy.dstArray;
  if (either == nullptr)
    return copy;
  copy.extent.width *= either->texel_bytes();
  auto replace = [&](cudaArray_t &array, cudaPitchedPtr &memory, cudaPos &corner) {
    if (array == nullptr)
      return;
    require(memory.ptr == nullptr && array->texel_bytes() == either->texel_bytes());
    corner.x *= array->texel_bytes();
    check_inside(*array, corner, copy.extent);
    memory = std::exchange(array, nullptr)->pitched();
  };
  replace(copy.srcArray, copy.srcPtr, copy.srcPos);
  replace(copy.dstArray, copy.dstPtr, copy.dstPos);
  return copy;
}

} // namespace vkk::cuda

using namespace vkk::cuda;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *channels,
                              cudaExtent extent, unsigned flags) {
  return guarded([&] {
    cudaArray_t &result = result_in(array);
    result = new cudaArray(make_array(result_in(channels), extent, flags));
  });
}

cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *channels, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, channels, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  std::unique_ptr<cudaArray> owned(array);
  return cudaFree(owned ? owned->memory : nullptr);
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *channels, cudaExtent *extent, unsigned *flags,
                             cudaArray_t array) {
  return guarded([&] {
    const cudaArray &own = result_in(array);
    if (channels != nullptr)
      *channels = own.channels;
    if (extent != nullptr)
      *extent = own.extent;
    if (flags != nullptr)
      *flags = own.flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *channels, cudaArray_const_t array) {
  return guarded([&] { result_in(channels) = result_in(array).channels; });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *array,
                                     const cudaChannelFormatDesc *channels, cudaExtent extent,
                                     unsigned levels, unsigned flags) {
  return guarded([&] {
    cudaMipmappedArray_t &result = result_in(array);
    bool has_layers = (flags & (cudaArrayLayered | cudaArrayCubemap)) != 0;
    std::size_t longest = std::max({extent.width, extent.height, has_layers ? 0 : extent.depth});
    auto halved = [](std::size_t length) { return length > 1 ? length / 2 : length; };
    std::unique_ptr<cudaMipmappedArray, decltype(&cudaFreeMipmappedArray)> made(
        new cudaMipmappedArray, cudaFreeMipmappedArray);
    do {
      made->levels.push_back(make_array(result_in(channels), extent, flags));
      extent = {halved(extent.width), halved(extent.height),
                has_layers ? extent.depth : halved(extent.depth)};
    } while (made->levels.size() < std::min<std::size_t>(levels, std::bit_width(longest)));
    result = made.release();
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *level, cudaMipmappedArray_const_t array,
                                       unsigned index) {
  return guarded([&] {
    require(index < result_in(array).levels.size());
    result_in(level) = const_cast<cudaArray_t>(&array->levels[index]);
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t array) {
  std::unique_ptr<cudaMipmappedArray> owned(array);
  cudaError_t status = cudaSuccess;
  if (owned)
    for (const cudaArray &level : owned->levels)
      status = std::max(status, cudaFree(level.memory));
  return status;
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                              cudaMemcpyKind kind) {
  return with_rectangle(to, {x, y, 0}, {}, [&](void *first, std::size_t /*pitch*/) {
    return cudaMemcpy(first, from, bytes, kind);
  });
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return with_rectangle(from, {x, y, 0}, {}, [&](void *first, std::size_t /*pitch*/) {
    return cudaMemcpy(to, first, bytes, kind);
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return with_rectangle(to, {x, y, 0}, {width, height, 1}, [&](void *first, std::size_t own) {
    return cudaMemcpy2D(first, own, from, pitch, width, height, kind);
  });
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return with_rectangle(from, {x, y, 0}, {width, height, 1}, [&](void *first, std::size_t own) {
    return cudaMemcpy2D(to, pitch, first, own, width, height, kind);
  });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return with_rectangle(to, {x, y, 0}, {width, height, 1}, [&](void *first, std::size_t own) {
    return cudaMemcpy2DAsync(first, own, from, pitch, width, height, kind, stream);
  });
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return with_rectangle(from, {x, y, 0}, {width, height, 1}, [&](void *first, std::size_t own) {
    return cudaMemcpy2DAsync(to, pitch, first, own, width, height, kind, stream);
  });
}
