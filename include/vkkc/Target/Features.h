#pragma once

#include <string>
#include <vector>

namespace vkkc {

/// The optional device features that `--deny` takes, by their Vulkan or OpenCL names.
std::vector<std::string> deniableFeatures();

} // namespace vkkc
