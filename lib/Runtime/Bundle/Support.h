// Decides what a device can run, and names what it lacks.
#pragma once

#include "Bundle/BundleState.h"
#include "Driver.h"

namespace vkk::runtime {

inline Backend backend_of(vkkc::Target target) {
  return target == vkkc::Target::OpenCL ? Backend::opencl : Backend::vulkan;
}

/// Ends the refusal of a kernel whose every variant needs subgroups as wide as its warps.
inline constexpr std::string_view unemulated_warps =
    "since warps that wait for each other in a loop, or that hold matrices, cannot be emulated";

/// Those that a device must have.
std::vector<std::string> features_of(const vkkc::Variant &variant);

bool can_run(const DeviceInfo &device, const KernelState &kernel, const VariantState &variant);

/// What the variant that comes closest lacks; empty if the device can run the step.
std::string missing_for(const DeviceInfo &device, const KernelState &kernel, const StepState &step);

/// Where the kernel's buffers are bound, in the order in which a dispatch lists them.
std::vector<vkkc::Binding> bindings_of(const KernelState &kernel, Backend backend);
std::vector<ResourceBinding> resources_of(const KernelState &kernel);

} // namespace vkk::runtime
