// Copies a view of many short runs with a kernel, since a driver's copy pays for each run.
#pragma once

#include "Launch/PipelineSlot.h"
#include "Queue/Printer.h"
#include "Transfer/CopyLayout.h"
#include "Transfer/CopyModule.h"

#include <map>

namespace vkk::runtime {

class QueueState;

/// Whether the device has a kernel for it, and that is faster than its driver.
bool suits_copy_kernel(const DeviceInfo &device, const CopyLayout &layout);

class CopyKernels {
public:
  explicit CopyKernels(DeviceState &device) : device_(device) {}

  /// Returns the serial number of the last batch. May let go of the lock.
  std::uint64_t copy(Lock &lock, QueueState &queue, const std::shared_ptr<Buffer> &source,
                     const std::shared_ptr<Buffer> &destination, const CopyLayout &layout);

private:
  struct Variant {
    std::vector<std::uint32_t> module;
    vkkc::Variant description;
    PipelineSlot slot;
  };

  const Pipeline &pipeline(CopyKernelShape shape);

  DeviceState &device_;
  std::map<CopyKernelShape, Variant> variants_;
};

} // namespace vkk::runtime
