// Picks the compiler's builtins or host mode's, which have the same signatures.
#pragma once

#ifdef __VKKC__
#include <vkk/kernel/device_builtins.h>

namespace vkk::detail {

/// Host mode needs to know where a cooperative operation was called. The compiler sees that itself.
struct call_site {
  void mark() const {}
  void gather_workgroup() const {}
};

} // namespace vkk::detail
#else
#include <vkk/host/builtins.h>
#endif
