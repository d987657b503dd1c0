// The memory of an array kernel's temporaries, on the host.
#pragma once

#include <vkk/host/scheduler.h>

#include <new>

namespace vkk::builtin {

template <class... Extent>
void* array_temporary(unsigned bytes, unsigned alignment, Extent... extent) {
  static thread_local std::vector<std::shared_ptr<void>> outside_launch;
  if (((extent < 0) || ...))
    fault("an extent is negative");
  auto* launch = host::detail::scheduler::active;
  auto& owner = launch ? launch->running().temporaries : outside_launch;
  std::align_val_t aligned{alignment};
  void* elements =
      ::operator new((std::size_t{bytes} * ... * static_cast<std::size_t>(extent)), aligned);
  return owner.emplace_back(elements, [=](void* old) { ::operator delete(old, aligned); }).get();
}

} // namespace vkk::builtin
