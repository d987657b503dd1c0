// Launches that are recorded once and replayed often.
#pragma once

#include <vkk/runtime/kernel.h>

#pragma GCC visibility push(default)
namespace vkk {

/// Keeps its arrays alive and copies its other arguments. Safe from any thread.
class Graph {
public:
  explicit Graph(const Queue& queue);

  /// Checks and appends a launch, without running it. Returns its number, for `set`.
  std::size_t add_list(const Kernel& kernel, const Launch& launch,
                       std::span<const Argument> arguments);
  template <class... Arguments>
  std::size_t add(const Kernel& kernel, const Launch& launch, const Arguments&... arguments) {
    return add_list(kernel, launch, std::array<Argument, sizeof...(Arguments)>{arguments...});
  }

  /// Replaces one argument of one launch in later replays.
  void set(std::size_t launch, std::string_view name, const Argument& argument);

  Event replay();

private:
  struct State;
  std::shared_ptr<State> state_;
};

} // namespace vkk
#pragma GCC visibility pop
