#pragma once

#include "Driver.h"

namespace vkk::runtime::opencl {

/// The module with its specialization constants written in, which OpenCL 2.1 cannot set, and with
/// the changes that the device needs.
std::vector<std::uint32_t> adapt_module(const PipelineSource &source, const DeviceInfo &device);

} // namespace vkk::runtime::opencl
