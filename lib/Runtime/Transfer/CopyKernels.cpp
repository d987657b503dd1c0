#include "Transfer/CopyKernels.h"

#include "Queue/DeviceState.h"

#include <algorithm>
#include <bit>

namespace vkk::runtime {
namespace {

using Side = CopyLayout::Side;

/// Up to this, the driver's copy takes less than compiling the kernel would ever win back.
constexpr std::int64_t few_runs = 32;
/// Of bound ranges: it suits every device.
constexpr std::int64_t range_alignment = 256;
constexpr std::int64_t max_range_bytes = 1 << 30;
constexpr std::int64_t max_grid = 65535;

/// The largest that divides every offset, stride and run.
std::uint32_t unit_of(const CopyLayout &layout) {
  std::int64_t steps = 4 | layout.run_bytes | layout.offset[0] | layout.offset[1];
  for (const CopyLayout::Axis &axis : layout.axes)
    steps |= axis.stride[0] | axis.stride[1];
  return 1U << std::countr_zero(static_cast<std::uint64_t>(steps));
}

/// With runs of one unit, and the axes in the kernel's order.
CopyLayout in_units(CopyLayout layout, std::int64_t unit) {
  using Axis = CopyLayout::Axis;
  std::vector<Axis> &axes = layout.axes;
  if (layout.run_bytes != unit)
    axes.insert(axes.begin(), {layout.run_bytes / unit, {unit, unit}});
  layout.run_bytes = unit;
  // The first axis is the destination's nearest. With the source's, a tile is close on both sides.
  std::ranges::sort(axes.begin() + 1, axes.end(), {}, [](const Axis &axis) {
    return std::pair(-std::min<std::int64_t>(axis.extent, 8), std::abs(axis.stride[Side::source]));
  });
  axes.resize(std::max<std::size_t>(axes.size(), 3));
  return layout;
}

std::int64_t tile_width(const CopyLayout &layout, std::int64_t invocations) {
  auto fitted = [&](std::size_t axis) {
    return static_cast<std::int64_t>(
        std::bit_ceil(static_cast<std::uint64_t>(std::min(layout.axes[axis].extent, invocations))));
  };
  bool transposes =
      std::abs(layout.axes[1].stride[Side::source]) < std::abs(layout.axes[0].stride[Side::source]);
  return std::min(fitted(0), std::max(transposes ? 16 : invocations, invocations / fitted(1)));
}

std::array<std::int64_t, 3> grid_of(const CopyLayout &layout, std::int64_t invocations) {
  std::int64_t width = tile_width(layout, invocations);
  std::int64_t across = layout.axes[0].extent;
  std::int64_t down = layout.axes[1].extent;
  return {(across - 1) / width + 1, (down - 1) / (invocations / width) + 1,
          layout.runs() / across / down};
}

/// The axis to halve, unless one dispatch can make the copy.
std::optional<std::size_t> axis_too_long(const CopyLayout &layout, std::int64_t invocations,
                                         const DeviceLimits &limits) {
  auto max_bytes =
      static_cast<std::int64_t>(std::min<std::uint64_t>(limits.max_bound_bytes, max_range_bytes));
  for (Side side : {Side::source, Side::destination})
    if (ByteSpan span = layout.span(side); span.end - span.begin > max_bytes - 2 * range_alignment)
      return layout.widest_axis(side);
  std::array grid = grid_of(layout, invocations);
  for (std::size_t axis = 0; axis < 2; ++axis)
    if (grid[axis] > max_grid)
      return axis;
  if (grid[2] <= max_grid)
    return std::nullopt;
  return std::ranges::max_element(layout.axes.begin() + 2, layout.axes.end(), {},
                                  &CopyLayout::Axis::extent) -
         layout.axes.begin();
}

} // namespace

bool suits_copy_kernel(const DeviceInfo &device, const CopyLayout &layout) {
  bool is_vulkan = device.backend == Backend::vulkan;
  // A Vulkan driver on the CPU makes one `memcpy` for each run, and runs kernels slowly.
  std::int64_t long_run = device.kind != DeviceKind::cpu ? 1 << 20 : is_vulkan ? 32 : 16 << 10;
  if (layout.runs() <= few_runs || layout.run_bytes >= long_run)
    return false;
  if (is_exiting()) // The driver may not be able to compile it.
    return false;
  std::uint32_t unit = unit_of(layout);
  if (is_vulkan)
    return unit == 4 ||
           device.has(unit == 2 ? "storageBuffer16BitAccess" : "storageBuffer8BitAccess");
  // OpenCL binds whole buffers, and the kernel's indices have 32 bits.
  return std::max(layout.span(Side::source).end, layout.span(Side::destination).end) / unit <=
         UINT32_MAX;
}

const Pipeline &CopyKernels::pipeline(CopyKernelShape shape) {
  Variant &variant = variants_[shape];
  if (const Pipeline *made = variant.slot.get())
    return *made;
  if (variant.module.empty()) {
    variant.module = copy_module(device_.info().backend, shape);
    if (device_.info().backend == Backend::opencl)
      variant.description.For = vkkc::Target::OpenCL;
    variant.description.Module.File = "built in";
    variant.description.Module.Hash = vkkc::hashBytes(std::as_bytes(std::span(variant.module)));
    variant.description.EntryPoint = copy_entry_point;
    variant.description.PushBytes = 4 * shape.push_words();
  }
  std::array bindings{vkkc::Binding{0, 0}, vkkc::Binding{0, 1}};
  return variant.slot.compile(
      device_, variant.description.EntryPoint,
      {variant.description, std::as_bytes(std::span(variant.module)), bindings, {}, {}});
}

std::uint64_t CopyKernels::copy(Lock &lock, QueueState &queue,
                                const std::shared_ptr<Buffer> &source,
                                const std::shared_ptr<Buffer> &destination,
                                const CopyLayout &layout) {
  const DeviceLimits &limits = device_.info().limits;
  std::uint32_t unit = unit_of(layout);
  std::vector parts{in_units(layout, unit)};
  CopyKernelShape shape{
      unit, static_cast<std::uint32_t>(parts[0].axes.size()),
      std::bit_floor(std::min({256U, limits.max_invocations, limits.max_workgroup_size[0]}))};
  const Pipeline &kernel = pipeline(shape);

  std::uint64_t serial = 0;
  while (!parts.empty()) {
    CopyLayout part = std::move(parts.back());
    parts.pop_back();
    if (std::optional<std::size_t> axis = axis_too_long(part, shape.invocations, limits)) {
      std::ranges::move(part.halves(*axis), std::back_inserter(parts));
      continue;
    }
    std::array<BufferRange, 2> ranges{BufferRange{source.get()}, BufferRange{destination.get()}};
    std::vector<std::uint32_t> push;
    for (Side side : {Side::source, Side::destination}) {
      ByteSpan span = part.span(side);
      std::int64_t begin = align_down(span.begin, range_alignment);
      ranges[side].offset = static_cast<std::uint64_t>(begin);
      ranges[side].bytes = static_cast<std::uint64_t>(align_up(span.end, 4) - begin);
      ranges[side].written = side == Side::destination;
      std::int64_t origin = limits.binding_alignment == 0 ? 0 : begin;
      push.push_back(static_cast<std::uint32_t>((part.offset[side] - origin) / unit));
    }
    push.push_back(
        std::countr_zero(static_cast<std::uint64_t>(tile_width(part, shape.invocations))));
    for (const auto &[extent, stride] : part.axes)
      for (std::int64_t number : {extent, stride[0] / unit, stride[1] / unit})
        push.push_back(static_cast<std::uint32_t>(number));
    Dispatch work{kernel, ranges, push, {}, ranges.size(), {}, {shape.invocations, 1, 1}};
    std::ranges::copy(grid_of(part, shape.invocations), work.groups.begin());
    serial = queue.copy(lock, source, destination, work, static_cast<std::uint64_t>(part.bytes()));
  }
  return serial;
}

} // namespace vkk::runtime
