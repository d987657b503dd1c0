// The runtime's way into its public handles.
#pragma once

#include <vkk/runtime/image.h>

namespace vkk::runtime {

struct Access {
  template <class Handle> static const std::shared_ptr<DeviceState> &device(const Handle &handle) {
    return handle.device_;
  }
  static unsigned queue(const Queue &handle) { return handle.index_; }
  static unsigned queue(const Event &event) { return event.queue_; }
  static std::uint64_t serial(const Event &event) { return event.serial_; }
  static const std::shared_ptr<Buffer> &buffer(const Array &array) { return array.buffer_; }
  static const std::shared_ptr<const KernelState> &state(const Kernel &kernel) {
    return kernel.kernel_;
  }
  static const ImageState &state(const Image &image) { return *image.state_; }
  static const ImagePart &part(const Image &image) { return image.part_; }

  static Image make_image(const Queue &queue, std::shared_ptr<const ImageState> state) {
    return {queue, std::move(state)};
  }
  static Device make_device(std::shared_ptr<DeviceState> state) {
    Device handle;
    handle.device_ = std::move(state);
    return handle;
  }
  static Queue make_queue(std::shared_ptr<DeviceState> state, unsigned index) {
    Queue handle;
    handle.device_ = std::move(state);
    handle.index_ = index;
    return handle;
  }
  static Event make_event(const Queue &queue, std::uint64_t serial,
                          std::shared_ptr<Timing> timing = nullptr) {
    Event event;
    event.device_ = queue.device_;
    event.queue_ = queue.index_;
    event.serial_ = serial;
    event.timing_ = std::move(timing);
    return event;
  }
  static Kernel make_kernel(std::shared_ptr<const KernelState> state) {
    Kernel handle;
    handle.kernel_ = std::move(state);
    return handle;
  }
  /// Has no geometry until it is `viewed`.
  static Array make_array(const Queue &queue, std::shared_ptr<Buffer> buffer, std::int64_t bytes) {
    Array array(queue);
    array.buffer_ = std::move(buffer);
    array.buffer_bytes_ = bytes;
    return array;
  }
};

} // namespace vkk::runtime
