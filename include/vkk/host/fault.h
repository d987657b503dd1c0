#pragma once

#include <vkk/common/index.h>

#include <stdexcept>
#include <string>

namespace vkk::host {

/// What `launch` throws when an invocation faults.
class fault : public std::runtime_error {
public:
  fault(const std::string& message, const index_t (&id)[3])
      : runtime_error(message + " (invocation " + std::to_string(id[0]) + ", " +
                      std::to_string(id[1]) + ", " + std::to_string(id[2]) + ")"),
        id_{id[0], id[1], id[2]} {}

  index_t global_id(int axis = 0) const { return axis >= 0 && axis < 3 ? id_[axis] : 0; }

private:
  index_t id_[3];
};

/// For a debugger's breakpoint: called while the faulting invocation's stack is still there.
[[gnu::noinline]] inline void on_fault(const char* message) {
  __asm__ volatile("" : : "r"(message));
}

} // namespace vkk::host
