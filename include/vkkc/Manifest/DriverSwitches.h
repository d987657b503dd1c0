// The specialization constants by which a host turns off the workarounds for other drivers than its
// own. Each is 1 unless the host makes it 0, so no manifest lists them.
#pragma once

#include <cstdint>

namespace vkkc {

/// Each value is the constant's SpecId.
enum class DriverSwitch : std::uint16_t { Nvidia = 60000, Mesa, Lavapipe };

} // namespace vkkc
