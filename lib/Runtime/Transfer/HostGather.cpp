#include "Transfer/HostGather.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace vkk::runtime {
namespace {

using Axis = CopyLayout::Axis;

/// A `Size` other than 0 is `size`, and makes each copy one instruction.
template <std::size_t Size>
void gather_line(std::int64_t count, CopyLayout::Pair stride, std::size_t size,
                 const std::byte *from, std::byte *to) {
  if (stride == CopyLayout::Pair{Size, Size} && Size != 0) {
    std::memcpy(to, from, static_cast<std::size_t>(count) * Size);
    return;
  }
#pragma GCC unroll 8
  for (std::int64_t i = 0; i < count; ++i)
    std::memcpy(to + i * stride[1], from + i * stride[0], Size != 0 ? Size : size);
}

#ifdef __GNUC__
using Vector [[gnu::vector_size(16)]] = unsigned char;
#else
using Vector = std::array<unsigned char, 16>;
#endif

/// The elements of one half of each vector, in turns.
template <std::size_t Size, std::size_t Half, std::size_t... Byte>
Vector interleave(Vector first, Vector second, std::index_sequence<Byte...> /*bytes*/) {
#ifdef __GNUC__
  return __builtin_shufflevector(
      first, second, (Byte / Size % 2 * 16 + Half * 8 + Byte / Size / 2 * Size + Byte % Size)...);
#else
  return {
      (Byte / Size % 2 != 0 ? second : first)[Half * 8 + Byte / Size / 2 * Size + Byte % Size]...};
#endif
}

/// A square whose rows are one vector each, and `pitch` bytes apart.
template <std::size_t Size>
void transpose_square(const std::byte *from, std::byte *to, std::size_t pitch) {
  constexpr std::size_t side = sizeof(Vector) / Size;
  constexpr std::make_index_sequence<sizeof(Vector)> bytes;
  std::array<Vector, side> rows;
#pragma GCC unroll 16
  for (std::size_t row = 0; row < side; ++row)
    std::memcpy(&rows[row], from + row * pitch, sizeof(Vector));
  if constexpr (side > 1) {
#pragma GCC unroll 4
    for (std::size_t round = 1; round < side; round *= 2) {
      std::array<Vector, side> old = rows;
#pragma GCC unroll 8
      for (std::size_t row = 0; row < side / 2; ++row) {
        rows[2 * row] = interleave<Size, 0>(old[row], old[row + side / 2], bytes);
        rows[2 * row + 1] = interleave<Size, 1>(old[row], old[row + side / 2], bytes);
      }
    }
  }
#pragma GCC unroll 16
  for (std::size_t row = 0; row < side; ++row)
    std::memcpy(to + row * pitch, &rows[row], sizeof(Vector));
}

/// Goes through tiles, so that each cache line of either side is used whole and at once. Lines that
/// lie a power of two apart would otherwise evict each other.
template <std::size_t Size>
void transpose(Axis across, Axis down, const std::byte *from, std::byte *to) {
  constexpr std::int64_t size = Size;
  constexpr std::int64_t side = size == 1 ? 128 : size <= 4 ? 64 : 32;
  constexpr std::int64_t pitch = side * size;
  constexpr std::int64_t square = sizeof(Vector) / Size;
  std::array<std::byte, side * pitch> columns;
  std::array<std::byte, side * pitch> rows;
  for (std::int64_t top = 0; top < down.extent; top += side)
    for (std::int64_t left = 0; left < across.extent; left += side) {
      std::int64_t height = std::min(side, down.extent - top);
      std::int64_t width = std::min(side, across.extent - left);
      for (std::int64_t column = 0; column < width; ++column)
        gather_line<Size>(height, {down.stride[0], size}, Size,
                          from + top * down.stride[0] + (left + column) * across.stride[0],
                          &columns[column * pitch]);
      for (std::int64_t row = 0; row < height; row += square)
        for (std::int64_t column = 0; column < width; column += square)
          transpose_square<Size>(&columns[column * pitch + row * size],
                                 &rows[row * pitch + column * size], pitch);
      for (std::int64_t row = 0; row < height; ++row)
        gather_line<Size>(width, {size, across.stride[1]}, Size, &rows[row * pitch],
                          to + (top + row) * down.stride[1] + left * across.stride[1]);
    }
}

template <std::size_t Size>
void gather_plane(Axis across, Axis down, std::size_t size, const std::byte *from, std::byte *to) {
  if constexpr (std::has_single_bit(Size))
    if (down.extent > 8 && std::abs(down.stride[0]) < std::abs(across.stride[0]))
      return transpose<Size>(across, down, from, to);
  for (std::int64_t row = 0; row < down.extent; ++row)
    gather_line<Size>(across.extent, across.stride, size, from + row * down.stride[0],
                      to + row * down.stride[1]);
}

void gather_axes(std::span<const Axis> axes, std::size_t size, const std::byte *from,
                 std::byte *to) {
  if (axes.size() > 2) {
    for (std::int64_t i = 0; i < axes.back().extent; ++i)
      gather_axes(axes.first(axes.size() - 1), size, from + i * axes.back().stride[0],
                  to + i * axes.back().stride[1]);
    return;
  }
  switch (size) {
  case 1: return gather_plane<1>(axes[0], axes[1], size, from, to);
  case 2: return gather_plane<2>(axes[0], axes[1], size, from, to);
  case 4: return gather_plane<4>(axes[0], axes[1], size, from, to);
  case 8: return gather_plane<8>(axes[0], axes[1], size, from, to);
  case 12: return gather_plane<12>(axes[0], axes[1], size, from, to);
  case 16: return gather_plane<16>(axes[0], axes[1], size, from, to);
  default: return gather_plane<0>(axes[0], axes[1], size, from, to);
  }
}

} // namespace

void gather(const CopyLayout &layout, const std::byte *from, std::byte *to) {
  std::vector<Axis> axes = layout.axes;
  if (!axes.empty())
    std::ranges::sort(axes.begin() + 1, axes.end(), {},
                      [](const Axis &axis) { return std::abs(axis.stride[0]); });
  axes.resize(std::max<std::size_t>(axes.size(), 2));
  gather_axes(axes, static_cast<std::size_t>(layout.run_bytes), from, to);
}

} // namespace vkk::runtime
