#include "Transfer/Transfer.h"

#include "Api/Access.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"

#include <algorithm>

namespace vkk::runtime {
namespace {

constexpr std::int64_t piece_bytes = 16 << 20;
constexpr std::size_t regions_at_once = 1024;

void add_host_pieces(const CopyLayout &layout, CopyLayout::Side host,
                     std::vector<CopyLayout> &pieces) {
  if (layout.bytes() <= piece_bytes) {
    pieces.push_back(layout);
  } else if (layout.runs() > 1) {
    for (const CopyLayout &half : layout.halves(layout.widest_axis(host)))
      add_host_pieces(half, host, pieces);
  } else {
    for (std::int64_t done = 0; done < layout.run_bytes; done += piece_bytes)
      pieces.emplace_back(CopyLayout::Pair{layout.offset[0] + done, layout.offset[1] + done},
                          std::min(piece_bytes, layout.run_bytes - done));
  }
}

/// Has the driver copy each run.
Event copy_runs(const Queue &queue, const std::shared_ptr<Buffer> &source,
                const std::shared_ptr<Buffer> &destination, const CopyLayout &layout) {
  DeviceState &device = *Access::device(queue);
  std::vector<std::int64_t> indices(layout.axes.size());
  CopyLayout::Pair at = layout.offset;
  std::vector<CopyRegion> regions;
  std::uint64_t serial = 0;
  for (std::int64_t left = layout.runs(); left-- > 0;) {
    regions.push_back({static_cast<std::uint64_t>(at[0]), static_cast<std::uint64_t>(at[1]),
                       static_cast<std::uint64_t>(layout.run_bytes)});
    for (std::size_t axis = 0; axis < indices.size(); ++axis) {
      const auto &[extent, stride] = layout.axes[axis];
      bool wraps = indices[axis] + 1 == extent;
      std::int64_t steps = wraps ? -indices[axis] : 1;
      indices[axis] += steps;
      at = {at[0] + steps * stride[0], at[1] + steps * stride[1]};
      if (!wraps)
        break;
    }
    if (left == 0 || regions.size() == regions_at_once) {
      auto lock = device.lock();
      serial = device.queue(Access::queue(queue)).copy(lock, source, destination, regions);
      regions.clear();
    }
  }
  return Access::make_event(queue, serial);
}

} // namespace

Geometry host_geometry(const Array &array) {
  return dense_geometry(array.type(), array.shape(), array.order());
}

void check_host_size(const Array &array, std::size_t host_bytes) {
  if (host_bytes != array.size_bytes())
    refuse("the array has ", array.size_bytes(), " bytes (", shape_name(array.shape()), " of ",
           array.type().name(), "), but the host memory has ", host_bytes);
}

std::vector<CopyLayout> host_pieces(const CopyLayout &whole, CopyLayout::Side host) {
  std::vector<CopyLayout> pieces;
  add_host_pieces(whole, host, pieces);
  return pieces;
}

std::shared_ptr<Buffer> allocate(const Queue &queue, Heap heap, std::int64_t bytes) {
  DeviceState &device = *Access::device(queue);
  auto lock = device.lock();
  return device.allocate(heap, static_cast<std::uint64_t>(bytes));
}

Event copy_layout(const Queue &queue, const std::shared_ptr<Buffer> &source,
                  const std::shared_ptr<Buffer> &destination, const CopyLayout &layout) {
  DeviceState &device = *Access::device(queue);
  if (!suits_copy_kernel(device.info(), layout))
    return copy_runs(queue, source, destination, layout);
  auto lock = device.lock();
  return Access::make_event(queue,
                            device.copy_kernels.copy(lock, device.queue(Access::queue(queue)),
                                                     source, destination, layout));
}

Event copy_staged(const Queue &queue, const std::shared_ptr<Buffer> &source,
                  const std::shared_ptr<Buffer> &destination, const CopyLayout &layout,
                  CopyLayout::Side staged) {
  const DeviceInfo &device = Access::device(queue)->info();
  bool shares_memory = device.kind == DeviceKind::cpu && device.backend == Backend::vulkan;
  if (shares_memory || !suits_copy_kernel(device, layout))
    return copy_layout(queue, source, destination, layout);
  // Only dense copies cross the bus at its speed, so the kernel stays in the device's memory.
  std::shared_ptr<Buffer> dense = allocate(queue, Heap::device, layout.bytes());
  CopyLayout whole({0, 0}, layout.bytes());
  copy_layout(queue, source, dense, staged == CopyLayout::source ? whole : layout);
  return copy_layout(queue, dense, destination, staged == CopyLayout::source ? layout : whole);
}

} // namespace vkk::runtime
