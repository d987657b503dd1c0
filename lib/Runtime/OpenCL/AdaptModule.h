#pragma once

#include "Driver.h"

namespace vkk::runtime::opencl {

/// Raise it when these functions change, so that no cached binary outlives what it was built from.
inline constexpr int adaptation_revision = 2;

/// The module with its specialization constants written in, which OpenCL 2.1 cannot set, and with
/// the changes that the device needs.
std::vector<std::uint32_t> adapt_module(const PipelineSource &source, const DeviceInfo &device);
std::string adapt_options(const PipelineSource &source, const DeviceInfo &device);

} // namespace vkk::runtime::opencl
