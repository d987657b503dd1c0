// Brings a view to the host through pinned buffers, a piece at a time.
#include "Api/Access.h"
#include "Queue/DeviceState.h"
#include "Transfer/HostGather.h"
#include "Transfer/Transfer.h"

namespace vkk {

using namespace runtime;

namespace {

using Side = CopyLayout::Side;

/// Fits a CPU's last cache.
constexpr std::int64_t stretch_bytes = 4 << 20;

/// The device copies one piece while the host reads the one before.
class Download {
public:
  Download(const Array &array, std::byte *host) : array_(array), host_(host) {}

  void run() {
    CopyLayout whole(array_.geometry(), host_geometry(array_));
    if (suits_host_gather(whole))
      add_stretches(whole);
    else
      for (const CopyLayout &piece : host_pieces(whole, Side::destination))
        add_gathered(piece);
    finish_earlier();
  }

private:
  struct Piece {
    Event copy;
    std::shared_ptr<Buffer> staging;
    CopyLayout to_host; ///< From the staging buffer.
  };

  /// On a device that is the CPU, a loop is faster than a kernel, as long as the gaps that come
  /// along are small. It also serves a device that has no kernel for this view.
  bool suits_host_gather(const CopyLayout &layout) const {
    const DeviceInfo &device = Access::device(array_.queue())->info();
    ByteSpan span = layout.span(Side::source);
    std::int64_t gap = (span.end - span.begin - layout.bytes()) / layout.runs();
    if (layout.runs() == 1 || gap > std::max<std::int64_t>(layout.run_bytes, 32))
      return false;
    return suits_copy_kernel(device, layout) ? device.kind == DeviceKind::cpu
                                             : layout.run_bytes <= 256;
  }

  void add_stretches(const CopyLayout &layout) {
    ByteSpan span = layout.span(Side::source);
    if (span.end - span.begin > stretch_bytes) {
      for (const CopyLayout &half : layout.halves(layout.widest_axis(Side::source)))
        add_stretches(half);
      return;
    }
    CopyLayout to_host = layout;
    to_host.offset[Side::source] -= span.begin;
    add(CopyLayout({span.begin, 0}, span.end - span.begin), std::move(to_host));
  }

  void add_gathered(CopyLayout piece) {
    CopyLayout to_host({0, std::exchange(piece.offset[Side::destination], 0)}, piece.bytes());
    add(piece, std::move(to_host));
  }

  void add(const CopyLayout &to_staging, CopyLayout to_host) {
    std::shared_ptr<Buffer> staging = allocate(array_.queue(), Heap::pinned, to_staging.bytes());
    Event copy =
        copy_staged(array_.queue(), Access::buffer(array_), staging, to_staging, Side::destination);
    finish_earlier();
    earlier_.emplace(Piece{std::move(copy), std::move(staging), std::move(to_host)});
  }

  void finish_earlier() {
    if (!earlier_)
      return;
    earlier_->copy.wait();
    const CopyLayout &layout = earlier_->to_host;
    gather(layout, earlier_->staging->mapped + layout.offset[Side::source],
           host_ + layout.offset[Side::destination]);
  }

  const Array &array_;
  std::byte *host_;
  std::optional<Piece> earlier_;
};

} // namespace

void Array::download_bytes(std::span<std::byte> bytes) const {
  check_host_size(*this, bytes.size());
  if (bytes.empty())
    return queue_.wait();
  Download(*this, bytes.data()).run();

  DeviceState &device = *Access::device(queue_);
  auto lock = device.lock();
  device.statistics.downloaded_bytes += bytes.size();
}

} // namespace vkk
