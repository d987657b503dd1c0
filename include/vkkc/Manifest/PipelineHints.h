// The specialization constants by which a host tells a pipeline what no expression of the manifest
// can. Each is 1 unless the host knows better, so no manifest lists them.
#pragma once

#include <cstdint>

namespace vkkc {

/// Each value is the constant's SpecId. They follow those of DriverSwitch.
enum class PipelineHint : std::uint16_t {
  HasBase = 60003,   ///< 0 if `global_offset` and `group_base` are 0 on all axes.
  FullSubgroupLanes, ///< The size that the pipeline requires, if it requires full subgroups too.
};

} // namespace vkkc
