// Writes to a view: uploads, fills and copies. Host memory goes through pinned buffers, a piece at
// a time.
#include "Api/Access.h"
#include "Platform/Message.h"
#include "Platform/Unaligned.h"
#include "Queue/DeviceState.h"
#include "Transfer/Transfer.h"

#include <algorithm>
#include <cstring>

namespace vkk {

using namespace runtime;

namespace {

void check_writable(const Array &array) {
  for (std::size_t axis = 0; axis < array.rank(); ++axis)
    if (array.geometry().byte_strides[axis] == 0 && array.shape()[axis] > 1)
      refuse("a view with a stride of 0 cannot be written to");
}

/// `write(to, start, bytes)` gives a stretch of the array's dense contents.
template <class Writer> Event upload_from(const Array &array, Writer write) {
  check_writable(array);
  Event last;
  if (array.size() == 0)
    return last;
  constexpr CopyLayout::Side host = CopyLayout::source;
  for (CopyLayout &piece : host_pieces({host_geometry(array), array.geometry()}, host)) {
    std::int64_t start = piece.span(host).begin;
    piece.offset[host] -= start;
    std::shared_ptr<Buffer> staging = allocate(array.queue(), Heap::pinned, piece.bytes());
    std::span bytes(staging->mapped, static_cast<std::size_t>(piece.bytes()));
    write(bytes.data(), static_cast<std::uint64_t>(start), bytes.size());
    if (array.type().kind == ElementKind::boolean)
      std::ranges::transform(bytes, bytes.begin(), as_bool);
    last = copy_staged(array.queue(), staging, Access::buffer(array), piece, host);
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
  if (array.type().kind == ElementKind::boolean)
    word.fill(as_bool(word[0]));
  return std::bit_cast<std::uint32_t>(word);
}

} // namespace

Event Array::upload_bytes(std::span<const std::byte> bytes) const {
  check_host_size(*this, bytes.size());
  return upload_from(*this, [&](std::byte *to, std::uint64_t start, std::uint64_t count) {
    std::memcpy(to, bytes.data() + start, count);
  });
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
  if (size() == 0)
    return {};
  return copy_layout(queue_, source.buffer_, buffer_, {source.geometry_, geometry_});
}

} // namespace vkk
