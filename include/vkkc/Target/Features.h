#pragma once

#include <string>
#include <vector>

namespace vkkc {

// The width of the float follows each.
inline constexpr const char *SpecialValuesFeature = "shaderSignedZeroInfNanPreserveFloat";
inline constexpr const char *SubnormalsFeature = "shaderDenormPreserveFloat";

/// The optional device features that `--deny` takes, by their Vulkan or OpenCL names.
std::vector<std::string> deniableFeatures();

} // namespace vkkc
