// Picks the fastest way to launch a kernel, and remembers it.
#pragma once

#include <vkk/runtime/kernel.h>

namespace vkk {

struct Candidate {
  Launch launch;
  std::vector<Argument> arguments;
};

struct Tuning {
  std::size_t best = 0;    ///< Among the candidates.
  bool remembered = false; ///< Nothing was launched.
};

/// Times each candidate, so the kernel's outputs are overwritten; those past the device's limits
/// are left out. The answer is kept in the disk cache for this device, driver, kernel and list of
/// workgroup sizes, `spec` values and `shared_view` lengths. `problem` keeps apart answers that
/// should differ, such as for small and large inputs.
VKK_API Tuning autotune(const Queue& queue, const Kernel& kernel,
                        std::span<const Candidate> candidates, std::string_view problem = {});

} // namespace vkk
