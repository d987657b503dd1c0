// Runs a kernel on the CPU, for debuggers, sanitizers and unit tests.
#pragma once

#include <vkk/host/scheduler.h>
#include <vkk/kernel/shared.h>
#include <vkk/kernel/spec.h>

namespace vkk::host {
namespace detail {

template <class T> inline constexpr bool is_shared_view = false;
template <class T> inline constexpr bool is_shared_view<shared_view<T>> = true;

template <class T> inline constexpr bool is_spec = false;
template <class T> inline constexpr bool is_spec<spec<T>> = true;

template <class Parameter, class Argument> Parameter pass(scheduler& launch, Argument&& argument) {
  if constexpr (is_shared_view<Parameter>) {
    static_assert(std::is_integral_v<std::remove_cvref_t<Argument>>,
                  "a shared_view parameter takes its number of elements");
    using T = typename Parameter::element_type;
    index_t length = size3(argument).along[0];
    void* bytes = launch.arrays.add(static_cast<std::size_t>(length) * sizeof(T),
                                    alignof(T) < 16 ? 16 : alignof(T));
    return Parameter(view<T>(static_cast<T*>(bytes), length));
  } else if constexpr (is_spec<Parameter>) {
    return Parameter(argument);
  } else if constexpr (std::is_pointer_v<Parameter> && requires { argument.data(); }) {
    return argument.data();
  } else {
    return argument;
  }
}

template <class... Parameter, class... Argument>
void run(scheduler& launch, void (*kernel)(Parameter...), Argument&&... arguments) {
  static_assert(sizeof...(Argument) == sizeof...(Parameter),
                "launch needs one argument for each of the kernel's parameters");
  [&](const Parameter&... values) {
    launch.run([&] { kernel(values...); });
  }(pass<Parameter>(launch, arguments)...);
}

/// `{}` converts to this sooner than to a `range`.
enum class no_range : char {};

} // namespace detail

/// Runs `kernel` once for each point of the range and returns when all are done, or throws the
/// first `fault`. A container may be passed for a pointer or a view, and a `shared_view` parameter
/// takes its length.
template <class... Parameter, class... Argument>
void launch(void (*kernel)(Parameter...), const range& shape, Argument&&... arguments) {
  detail::scheduler scheduler(shape);
  detail::run(scheduler, kernel, arguments...);
}

/// `launch(kernel, {}, arguments...)` runs an array kernel, which a host compiler cannot tell from
/// any other.
template <class... Parameter, class... Argument>
void launch(void (*kernel)(Parameter...), detail::no_range, Argument&&... arguments) {
  detail::scheduler scheduler{range{}};
  scheduler.is_array_kernel = true;
  detail::run(scheduler, kernel, arguments...);
}

/// For a kernel that does not cooperate.
template <class... Parameter, class... Argument>
void launch(void (*kernel)(Parameter...), size3 global, Argument&&... arguments) {
  host::launch(kernel, range{.global = global}, arguments...);
}

} // namespace vkk::host
