// A device's copies of the variables of bundles. They go when the bundle or the device does.
#pragma once

#include "Bundle/BundleState.h"
#include "Driver.h"

namespace vkk::runtime {

class DeviceState;

class DeviceVariables {
public:
  explicit DeviceVariables(DeviceState &device) : device_(device) {}

  /// Call with the device's lock. The first call for a bundle lets go of it, and fills them all.
  Array array(const std::shared_ptr<const BundleState> &bundle, std::size_t index);

private:
  /// Buffers and not arrays, which would keep the device open.
  using Buffers = std::vector<std::shared_ptr<Buffer>>;

  Buffers make(const BundleState &bundle) const;

  DeviceState &device_;
  std::map<std::weak_ptr<const BundleState>, Buffers, std::owner_less<>> bundles_;
};

/// Throws if there is none.
std::size_t index_of_variable(const vkkc::Manifest &manifest, std::string_view name);

} // namespace vkk::runtime
