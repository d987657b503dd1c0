// What a module itself asks of its launch and its device.
#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <span>

namespace vkk::runtime {

/// What the module has that the manifest does not provide for, or nothing. It reads after "which".
/// A driver trusts that a module suits its launch, so an edited manifest must not reach it.
std::string module_mismatch(const vkkc::Kernel &kernel, const vkkc::Variant &variant,
                            std::span<const std::byte> module);

bool has_spec_id(std::span<const std::byte> module, std::uint32_t id);

/// In an atomic or a fence.
bool uses_device_scope(std::span<const std::byte> module);
bool has_device_fence(std::span<const std::byte> module);

} // namespace vkk::runtime
