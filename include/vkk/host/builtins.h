// The compiler's builtins, for the host. device_builtins.h says what each one means.
#pragma once

#include <vkk/host/core_builtins.h>
#include <vkk/host/matrix_builtins.h>
#include <vkk/host/subgroup_builtins.h>

namespace vkk::detail {

/// As a default argument, the place of the call. The builtins that follow `mark()` are there.
struct call_site {
  call_site(std::source_location location = std::source_location::current()) : where{location} {}

  void mark() const {
    auto& launch = host::detail::scheduler::current();
    launch.require_whole_workgroups();
    launch.running().site = where;
  }

  template <class... Identity> void mark_array() const {
    static char tag = 0;
    mark();
    host::detail::scheduler::current().running().array_tag = &tag;
  }

  /// A device's lanes come together by themselves after a branch; here they must be told to.
  void gather_workgroup() const {
    mark();
    builtin::barrier();
  }

  host::detail::place where;
};

} // namespace vkk::detail
