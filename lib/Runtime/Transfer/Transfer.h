// What uploads, downloads and copies share. None of these is called with the device's lock.
#pragma once

#include "Driver.h"
#include "Transfer/CopyLayout.h"

namespace vkk::runtime {

Geometry host_geometry(const Array &array);
void check_host_size(const Array &array, std::size_t host_bytes);

/// Pieces that each fit a staging buffer, and are contiguous on the host's side, which is dense.
std::vector<CopyLayout> host_pieces(const CopyLayout &whole, CopyLayout::Side host);

std::shared_ptr<Buffer> allocate(const Queue &queue, Heap heap, std::int64_t bytes);
Event copy_layout(const Queue &queue, const std::shared_ptr<Buffer> &source,
                  const std::shared_ptr<Buffer> &destination, const CopyLayout &layout);
/// The same, where the layout fills a pinned buffer from its start on the side `staged`.
Event copy_staged(const Queue &queue, const std::shared_ptr<Buffer> &source,
                  const std::shared_ptr<Buffer> &destination, const CopyLayout &layout,
                  CopyLayout::Side staged);

} // namespace vkk::runtime
