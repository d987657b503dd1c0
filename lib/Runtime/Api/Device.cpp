// The handles Device, Queue and Event.
#include "Api/Access.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"

namespace vkk {

using namespace runtime;

bool DeviceInfo::has(std::string_view feature) const {
  return std::ranges::find(features, feature) != features.end();
}

const DeviceInfo &Device::info() const { return device_->info(); }

Queue Device::queue(unsigned index) const {
  if (index >= queue_count)
    refuse("there is no queue ", index, ": a device has ", queue_count);
  return Access::make_queue(device_, index);
}

Queue Device::copy_queue() const { return Access::make_queue(device_, copy_stream); }

void Device::wait() const {
  auto lock = device_->lock();
  for (unsigned index = 0; index < stream_count; ++index)
    if (device_->has_queue(index))
      device_->queue(index).flush();
  for (unsigned index = 0; index < stream_count; ++index)
    if (device_->has_queue(index))
      device_->queue(index).wait_for_all(lock);
}

void Device::trim() const {
  auto lock = device_->lock();
  device_->drop_scratch();
  device_->pool.trim();
}

DeviceStatistics Device::statistics() const {
  auto lock = device_->lock();
  return device_->statistics;
}

Device Queue::device() const { return Access::make_device(device_); }

void Queue::flush() const {
  auto lock = device_->lock();
  device_->queue(index_).flush();
}

void Queue::wait() const {
  auto lock = device_->lock();
  device_->queue(index_).wait_for_all(lock);
}

void Queue::wait_for(const Event &event) const {
  if (Access::device(event) != device_)
    return event.wait(); // Only the host can order two devices.
  auto lock = device_->lock();
  device_->queue(index_).follow(Access::queue(event), Access::serial(event));
}

Event Queue::mark() const {
  auto timing = std::make_shared<Timing>();
  auto lock = device_->lock();
  return Access::make_event(*this, device_->queue(index_).mark(lock, timing), timing);
}

void Event::wait() const {
  if (!device_)
    return;
  auto lock = device_->lock();
  device_->queue(queue_).wait(lock, serial_);
}

bool Event::ready() const {
  if (!device_)
    return true;
  auto lock = device_->lock();
  return device_->queue(queue_).poll(lock, serial_);
}

double Event::seconds() const {
  wait();
  if (!timing_ || !timing_->start_ticks)
    refuse("only the event of a timed launch has a duration");
  return device_->driver->seconds_between(*timing_->start_ticks, timing_->end_ticks);
}

double Event::seconds_since(const Event &earlier) const {
  if (!timing_ || !earlier.timing_ || device_ != earlier.device_)
    refuse("only marks and timed launches of one device can be compared");
  earlier.wait();
  wait();
  return device_->driver->seconds_between(earlier.timing_->end_ticks, timing_->end_ticks);
}

} // namespace vkk
