// Explains why a precondition or a check refuses a launch.
#pragma once

#include "Launch/Facts.h"

namespace vkk::runtime {

/// The check's message, its details, the arguments that it mentions, and the `rounds` that the
/// loops around it have reached, from the outermost.
std::string describe_refusal(Facts &facts, const CheckState &check,
                             std::span<const std::uint64_t> rounds);

} // namespace vkk::runtime
