// A pipeline that is compiled once, or loaded from disk, while other threads use the device.
#pragma once

#include "Driver.h"

#include <mutex>

namespace vkk::runtime {

class DeviceState;

class PipelineSlot {
public:
  /// Null until `compile` has returned.
  const Pipeline *get() const { return published_; }
  /// Lets go of the device's lock. Threads that want the same pipeline wait for the first.
  const Pipeline &compile(DeviceState &device, const std::string &kernel,
                          const PipelineSource &source);

private:
  const Pipeline *published_ = nullptr; ///< Guarded by the device's lock.
  std::mutex mutex_;                    ///< Guards the rest.
  std::unique_ptr<Pipeline> made_;
  bool is_from_disk_ = false;
};

} // namespace vkk::runtime
