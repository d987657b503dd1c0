// What the C API's handles hold, and how its structs become the C++ API's.
#pragma once

#include "C/GrowingStructs.h"
#include "Platform/Message.h"
#include "Platform/Unaligned.h"
#include <vkk/runtime.h>
#include <vkk/runtime_c.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <memory_resource>

/// Never copied, since it points into itself.
struct vkk_name_list {
  vkk_name_list(std::vector<std::string> names);
  vkk_name_list(const vkk_name_list &) = delete;
  vkk_name_list &operator=(const vkk_name_list &) = delete;
  ~vkk_name_list() = default;

  std::vector<std::string> value;
  std::vector<const char *> pointers;
};

namespace vkk::runtime::c {

struct DescribedDevice {
  explicit DescribedDevice(DeviceInfo given);

  DeviceInfo source;
  vkk_name_list targets, features, matrices;
  std::vector<vkk_workgroup_matrices> workgroup_matrices;
  vkk_device_info info;
};

} // namespace vkk::runtime::c

struct vkk_device_list {
  std::deque<vkk::runtime::c::DescribedDevice> value;
};
struct vkk_device {
  vkk::Device value;
  vkk::runtime::c::DescribedDevice described{value.info()};
};
struct vkk_queue {
  vkk::Queue value;
};
struct vkk_event {
  vkk::Event value;
};
struct vkk_array {
  vkk::Array value;
};
struct vkk_image {
  vkk::Image value;
};
struct vkk_kernel {
  vkk::Kernel value;
  std::vector<vkk_parameter> parameters{};
  vkk_kernel_info info{};
};

namespace vkk::runtime::c {

/// Call it in a catch block.
vkk_error *current_error() noexcept;

template <class Action> vkk_error *guarded(Action action) noexcept {
  try {
    action();
    return nullptr;
  } catch (...) {
    return current_error();
  }
}

template <class T> T *present(T *pointer) {
  if (pointer == nullptr)
    refuse("a pointer that is needed is NULL");
  return pointer;
}

template <class T> std::span<T> list(T *items, std::size_t count) {
  return {count == 0 ? items : present(items), count};
}

template <class Items> const auto &item_at(const Items &items, std::size_t position) {
  if (position >= items.size())
    refuse("the list has no position ", position);
  return items[position];
}

inline std::span<const std::byte> bytes_at(const void *bytes, std::size_t size) {
  return list(static_cast<const std::byte *>(bytes), size);
}

inline std::string_view text_or_empty(const char *text) { return text != nullptr ? text : ""; }

/// Stores what `make` returns in a new handle, or NULL if it throws.
template <class Handle, class Make> vkk_error *create(Handle **out, Make make) {
  return guarded([&] {
    *present(out) = nullptr;
    *out = new Handle{make()};
  });
}

/// Like `create`, for an event that the caller may not want.
template <class Action> vkk_error *queue_work(vkk_event **out, Action action) noexcept {
  return out != nullptr ? create(out, action) : guarded(action);
}

std::optional<Backend> from_c(vkk_backend backend);
DeviceOptions from_c(const vkk_device_options *given, std::size_t size);
ElementType from_c(vkk_element_type type);
Shape from_c(const vkk_shape *shape);
Size3 from_c(const vkk_size3 &size);
Sampler from_c(const vkk_sampler &sampler);

/// For an enum that C may have given a value which C++ does not allow it.
template <class Enum> unsigned number_of(const Enum &given) {
  return load<unsigned>(reinterpret_cast<const std::byte *>(&given));
}

inline vkk_element_type to_c(ElementType type) {
  return {static_cast<vkk_element_kind>(type.kind), type.size};
}

inline vkk_sized_call with_sizes(const vkk_call &call) {
  return {&call.launch, sizeof(vkk_launch), call.arguments, sizeof(vkk_argument),
          call.argument_count};
}

/// Stays off the heap for any usual number of arguments and events.
class Call {
public:
  explicit Call(const vkk_sized_call *call) : Call(*present(call)) {}
  explicit Call(const vkk_call *call) : Call(with_sizes(*present(call))) {}

private:
  explicit Call(const vkk_sized_call &call);

  std::array<std::byte, 4096> room_;
  std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
  std::pmr::vector<Event> after_{&memory_};

public:
  Launch launch;
  std::pmr::vector<Argument> arguments{&memory_};
};

} // namespace vkk::runtime::c
