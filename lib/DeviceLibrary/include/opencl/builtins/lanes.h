// Makes a function of scalars serve vectors too.
#pragma once

#include <vkk/kernel/device_builtins.h>
#include <vkkcc/rounding.h>

namespace vkk::opencl {

template <class T, int Count> using vector = T __attribute__((ext_vector_type(Count)));

template <class T> struct lanes {
  using element = T;
  static constexpr int count = 1;
};
template <class T, int Count> struct lanes<vector<T, Count>> {
  using element = T;
  static constexpr int count = Count;
};

template <class T> using element_of = typename lanes<T>::element;
template <class T> constexpr int count_of = lanes<T>::count;
template <class T> using bits_of = typename vkkcc::unsigned_of<sizeof(T)>::type;

/// A scalar stands for every lane.
template <class T> auto lane(T value, int index) {
  if constexpr (count_of<T> == 1)
    return value;
  else
    return element_of<T>(value[index]);
}
template <class T> auto *lane(T *output, int index) {
  return reinterpret_cast<element_of<T> *>(output) + index;
}

/// A half is worked on as a float.
template <class T> T widened(T value) { return value; }
inline float widened(_Float16 value) { return value; }

template <class R, class Make> R from_lanes(Make make) {
  if constexpr (count_of<R> == 1) {
    return R(make(0));
  } else {
    R result;
#pragma unroll
    for (int index = 0; index < count_of<R>; ++index)
      result[index] = element_of<R>(make(index));
    return result;
  }
}

template <class R, class Function, class... Arguments>
R each_lane(Function function, Arguments... arguments) {
  return from_lanes<R>([&](int index) { return function(lane(arguments, index)...); });
}

} // namespace vkk::opencl

/// The expression after the parameters gives one lane, whose type is E.
#define VKK_LANEWISE(name, parameters, ...)                                                        \
  template <class R, class... Arguments> R name(Arguments... arguments) {                          \
    using E [[maybe_unused]] = element_of<R>;                                                      \
    auto function = [] parameters { return __VA_ARGS__; };                                         \
    return each_lane<R>([&](auto... parts) { return function(widened(parts)...); }, arguments...); \
  }
