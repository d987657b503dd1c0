// Launches that are recorded once and replayed often.
#pragma once

#include <vkk/runtime/kernel.h>

namespace vkk {

/// Keeps its arrays alive and copies its other arguments. Safe from any thread.
class Graph {
public:
  VKK_API explicit Graph(const Queue& queue);

  /// Checks and appends a launch, without running it. Returns its number, for `set`.
  VKK_API std::size_t add_list(const Kernel& kernel, const Launch& launch,
                               std::span<const Argument> arguments);
  template <class... Arguments>
  std::size_t add(const Kernel& kernel, const Launch& launch, const Arguments&... arguments) {
    return add_list(kernel, launch, std::array<Argument, sizeof...(Arguments)>{arguments...});
  }

  /// Replaces one argument of one launch in later replays.
  VKK_API void set(std::size_t launch, std::string_view name, const Argument& argument);

  VKK_API Event replay();

private:
  struct State; // VKK_API on the whole class would export this too.
  std::shared_ptr<State> state_;
};

} // namespace vkk
