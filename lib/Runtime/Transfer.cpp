// Uploads, downloads, copies and fills. Each is a walk over the runs of bytes that are contiguous
// on both sides; host memory goes through pinned buffers, a piece at a time.
#include "Access.h"
#include "DeviceState.h"
#include "Geometry.h"
#include "Message.h"

#include <algorithm>
#include <cstring>

namespace vkk {

using namespace runtime;

namespace {

constexpr std::uint64_t piece_bytes = 16 << 20;
constexpr std::size_t piece_regions = 1024;

/// Cuts a copy between two geometries of one shape into pieces, going through them in `order`.
class Pieces {
public:
  Pieces(const Geometry &source, const Geometry &destination, Order order)
      : run_bytes_(source.type.size), run_{source.byte_offset, destination.byte_offset},
        is_done_(element_count(source.shape) == 0) {
    std::size_t rank = source.shape.size();
    for (std::size_t position = 0; position < rank; ++position) {
      std::size_t axis = order == Order::row_major ? rank - 1 - position : position;
      Axis next{source.shape[axis], {source.byte_strides[axis], destination.byte_strides[axis]}};
      if (axes_.empty() && next.stride == Pair{run_bytes_, run_bytes_})
        run_bytes_ *= next.extent;
      else if (next.extent != 1)
        axes_.push_back(next);
    }
  }

  /// Empty after the last piece.
  std::vector<CopyRegion> next(std::uint64_t max_bytes = piece_bytes) {
    std::vector<CopyRegion> regions;
    while (!is_done_ && max_bytes > 0 && regions.size() < piece_regions) {
      std::uint64_t bytes = std::min(max_bytes, static_cast<std::uint64_t>(run_bytes_ - taken_));
      regions.push_back({static_cast<std::uint64_t>(run_[0] + taken_),
                         static_cast<std::uint64_t>(run_[1] + taken_), bytes});
      max_bytes -= bytes;
      taken_ += static_cast<std::int64_t>(bytes);
      if (taken_ == run_bytes_)
        advance();
    }
    return regions;
  }

private:
  using Pair = std::array<std::int64_t, 2>; ///< Source and destination.
  struct Axis {
    std::int64_t extent;
    Pair stride;
    std::int64_t index = 0;
  };

  void advance() {
    taken_ = 0;
    for (Axis &axis : axes_) {
      bool wraps = axis.index + 1 == axis.extent;
      std::int64_t steps = wraps ? -axis.index : 1;
      axis.index += steps;
      run_ = {run_[0] + steps * axis.stride[0], run_[1] + steps * axis.stride[1]};
      if (!wraps)
        return;
    }
    is_done_ = true;
  }

  std::vector<Axis> axes_;
  std::int64_t run_bytes_;
  Pair run_;
  std::int64_t taken_ = 0;
  bool is_done_;
};

/// The stretch of the host's memory that a piece covers, and the pinned buffer that stands for it.
struct Staging {
  std::shared_ptr<Buffer> buffer;
  std::uint64_t start = 0, bytes = 0;
};

/// Makes the `host_side` positions of `regions` count from the start of the staging buffer.
Staging stage(const Queue &queue, std::vector<CopyRegion> &regions,
              std::uint64_t CopyRegion::*host_side) {
  Staging staging{nullptr, regions.front().*host_side};
  for (CopyRegion &region : regions) {
    region.*host_side -= staging.start;
    staging.bytes += region.bytes;
  }
  DeviceState &device = *Access::device(queue);
  auto lock = device.lock();
  staging.buffer = device.allocate(Heap::pinned, staging.bytes);
  return staging;
}

Event queue_copy(const Queue &queue, const std::shared_ptr<Buffer> &source,
                 const std::shared_ptr<Buffer> &destination, std::span<const CopyRegion> regions) {
  DeviceState &device = *Access::device(queue);
  auto lock = device.lock();
  return Access::make_event(
      queue, device.queue(Access::queue(queue)).copy(lock, source, destination, regions));
}

Geometry host_geometry(const Array &array) {
  return dense_geometry(array.type(), array.shape(), array.order());
}

void check_size(const Array &array, std::size_t host_bytes) {
  if (host_bytes != array.size_bytes())
    refuse("the array has ", array.size_bytes(), " bytes (", shape_name(array.shape()), " of ",
           array.type().name(), "), but the host memory has ", host_bytes);
}

void check_writable(const Array &array) {
  for (std::size_t axis = 0; axis < array.rank(); ++axis)
    if (array.geometry().byte_strides[axis] == 0 && array.shape()[axis] > 1)
      refuse("a view with a stride of 0 cannot be written to");
}

/// `write(to, start, bytes)` gives a stretch of the array's dense contents.
template <class Writer> Event upload_from(const Array &array, Writer write) {
  check_writable(array);
  Pieces pieces(host_geometry(array), array.geometry(), array.order());
  Event last;
  for (auto regions = pieces.next(); !regions.empty(); regions = pieces.next()) {
    Staging staging = stage(array.queue(), regions, &CopyRegion::source);
    write(staging.buffer->mapped, staging.start, staging.bytes);
    last = queue_copy(array.queue(), staging.buffer, Access::buffer(array), regions);
  }
  return last;
}

/// The word that fills the array with `element`, if the device's own fill can do the job.
std::optional<std::uint32_t> fill_word(const Array &array, std::span<const std::byte> element) {
  const Geometry &geometry = array.geometry();
  if (array.size() == 0 || geometry.byte_offset % 4 != 0 || array.size_bytes() % 4 != 0 ||
      !(is_dense(geometry, Order::row_major) || is_dense(geometry, Order::column_major)))
    return std::nullopt;
  std::array<std::byte, 4> word{};
  for (std::size_t i = 0; i < 4 * element.size(); ++i) {
    if (i < 4)
      word[i] = element[i % element.size()];
    else if (word[i % 4] != element[i % element.size()])
      return std::nullopt;
  }
  return std::bit_cast<std::uint32_t>(word);
}

} // namespace

Event Array::upload_bytes(std::span<const std::byte> bytes) const {
  check_size(*this, bytes.size());
  return upload_from(*this, [&](std::byte *to, std::uint64_t start, std::uint64_t count) {
    std::memcpy(to, bytes.data() + start, count);
  });
}

void Array::download_bytes(std::span<std::byte> bytes) const {
  check_size(*this, bytes.size());
  if (bytes.empty())
    return queue_.wait();
  // The device copies one piece while the host reads the one before.
  Pieces pieces(geometry_, host_geometry(*this), order_);
  Staging earlier;
  Event earlier_copy;
  do {
    Staging staging;
    Event copy;
    if (auto regions = pieces.next(); !regions.empty()) {
      staging = stage(queue_, regions, &CopyRegion::destination);
      copy = queue_copy(queue_, buffer_, staging.buffer, regions);
    }
    if (earlier.buffer) {
      earlier_copy.wait();
      std::memcpy(bytes.data() + earlier.start, earlier.buffer->mapped, earlier.bytes);
    }
    earlier = std::move(staging);
    earlier_copy = std::move(copy);
  } while (earlier.buffer);

  DeviceState &device = *Access::device(queue_);
  auto lock = device.lock();
  device.statistics.downloaded_bytes += bytes.size();
}

Event Array::fill_bytes(std::span<const std::byte> element) const {
  if (element.size() != type().size)
    refuse("the array's elements have ", type().size, " bytes, not ", element.size());
  if (std::optional<std::uint32_t> word = fill_word(*this, element)) {
    DeviceState &device = *Access::device(queue_);
    auto lock = device.lock();
    auto offset = static_cast<std::uint64_t>(geometry_.byte_offset);
    return Access::make_event(
        queue_,
        device.queue(Access::queue(queue_)).fill(lock, buffer_, offset, size_bytes(), *word));
  }
  return upload_from(*this, [&](std::byte *to, std::uint64_t start, std::uint64_t count) {
    std::uint64_t done = std::min<std::uint64_t>(count, element.size());
    for (std::uint64_t i = 0; i < done; ++i)
      to[i] = element[(start + i) % element.size()];
    for (; done < count; done *= 2)
      std::memcpy(to + done, to, std::min(done, count - done));
  });
}

Event Array::zero() const { return fill_bytes(std::vector<std::byte>(type().size)); }

Event Array::copy_from(const Array &source) const {
  if (Access::device(source.queue_) != Access::device(queue_))
    refuse("a copy's arrays are on two devices");
  require_type(source.type());
  if (source.shape() != shape())
    refuse("an array of shape ", shape_name(source.shape()), " cannot be copied to one of shape ",
           shape_name(shape()));
  check_writable(*this);
  if (source.buffer_ == buffer_ && may_share_bytes(source.geometry_, geometry_)) {
    Array spare(queue_, type(), shape(), {.order = order_});
    spare.copy_from(source);
    return copy_from(spare);
  }
  Pieces pieces(source.geometry_, geometry_, order_);
  Event last;
  for (auto regions = pieces.next(size_bytes()); !regions.empty();
       regions = pieces.next(size_bytes()))
    last = queue_copy(queue_, source.buffer_, buffer_, regions);
  return last;
}

} // namespace vkk
