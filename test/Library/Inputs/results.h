// What the kernels that same_as_host.py runs have in common.
#pragma once

#include <vkk/kernel.h>

/// 64 numbers between -1000 and 1000 for each invocation.
using Inputs = vkk::view<const int, 2>;

/// Collects an invocation's results. Integers must match the host's exactly, and floats closely.
class Results {
public:
  Results(vkk::view<int, 2> exact, vkk::view<float, 2> close)
      : exact_(exact[vkk::global_id()].data()), close_(close[vkk::global_id()].data()) {}

  template <class... T> void operator()(const T&... values) { (add(values), ...); }

private:
  template <class T> void add(const T& value) {
    if constexpr (requires { value.begin(); }) {
      for (const auto& element : value)
        add(element);
    } else if constexpr (vkk::detail::floating<T>) {
      *close_++ = static_cast<float>(value);
    } else {
      *exact_++ = static_cast<int>(value);
    }
  }

  int* exact_;
  float* close_;
};
