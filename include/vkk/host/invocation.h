// The state of one invocation on the host.
#pragma once

#include <vkk/host/fiber.h>

#include <vkk/common/index.h>

#include <cstring>
#include <memory>
#include <source_location>
#include <span>
#include <string>
#include <vector>

namespace vkk::host::detail {

/// A call in the source. Each instantiation of a template has its own.
struct place {
  std::source_location location;

  bool operator==(const place& other) const {
    auto same = [](const char* a, const char* b) { return a == b || std::strcmp(a, b) == 0; };
    return position() == other.position() &&
           same(location.file_name(), other.location.file_name()) &&
           same(location.function_name(), other.location.function_name());
  }

  unsigned long long position() const { return (1ULL << 32) * location.line() + location.column(); }

  std::string describe() const {
    return std::string(location.file_name()) + ":" + std::to_string(location.line());
  }
};

/// Completes a subgroup operation. It gets each lane's request, or null for an inactive lane.
using resolver = void (*)(std::span<void* const> requests);

struct invocation {
  enum class status {
    unstarted,
    runnable,
    at_operation,
    at_subgroup_barrier,
    at_barrier,
    returned
  };

  status state = status::returned;
  index_t local_id[3] = {};
  index_t global_id[3] = {};
  fiber* stack = nullptr;
  /// The latest cooperative call.
  place site;
  /// With `site`, tells one shared array from another.
  const void* array_tag = nullptr;
  resolver resolve = nullptr;
  void* request = nullptr;
  /// Operations that other lanes went through while this one waited at another.
  std::vector<place> missed;
  /// It went through an operation without all of the others.
  bool ran_ahead = false;
  unsigned polls = 0;
  /// Of the array statements that it is in.
  std::vector<std::shared_ptr<void>> temporaries;

  void rejoin() {
    missed.clear();
    ran_ahead = false;
  }
};

} // namespace vkk::host::detail
