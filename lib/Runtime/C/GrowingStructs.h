// Copies the C API's structs between a caller's size and this library's.
#pragma once

#include "Platform/Message.h"
#include <vkk/runtime_c.h>

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace vkk::runtime::c {

/// `Base` is the struct as it was first released, and `Longest` the last one that begins with it.
template <class Base, class Longest = Base> class GrowingStruct {
public:
  constexpr explicit GrowingStruct(std::string_view name) : name_(name) {}

  /// `position` counts in an array whose elements have `size` bytes.
  Longest read(const Base *given, std::size_t size, std::size_t position = 0) const {
    check(given, size);
    const std::byte *bytes = reinterpret_cast<const std::byte *>(given) + position * size;
    for (std::size_t offset = sizeof(Longest); offset < size; ++offset)
      if (bytes[offset] != std::byte{0})
        fail(ErrorCode::unsupported, name_, " has a member set at byte ", offset,
             ", but this library knows only its first ", sizeof(Longest),
             " bytes; leave the member zero, or use a newer library");
    Longest known{};
    std::memcpy(&known, bytes, std::min(size, sizeof known));
    return known;
  }

  void write(const Longest &known, Base *result, std::size_t size) const {
    check(result, size);
    std::memset(result, 0, size);
    std::memcpy(result, &known, std::min(size, sizeof known));
  }

private:
  /// Keeps a number that is no struct's size from sweeping the caller's memory.
  static constexpr std::size_t max_size = 4096;

  void check(const Base *pointer, std::size_t size) const {
    if (pointer == nullptr)
      refuse("a pointer to ", name_, " that is needed is NULL");
    if (size < sizeof(Base) || size > max_size || size % alignof(Base) != 0)
      refuse("the size of ", name_, " must be a multiple of ", alignof(Base), " from ",
             sizeof(Base), " to ", max_size, ", not ", size);
  }

  std::string_view name_;
};

namespace growing {

inline constexpr GrowingStruct<vkk_device_options> device_options{"vkk_device_options"};
inline constexpr GrowingStruct<vkk_device_info> device_info{"vkk_device_info"};
inline constexpr GrowingStruct<vkk_statistics, vkk_statistics_2> statistics{"vkk_statistics"};
inline constexpr GrowingStruct<vkk_kernel_info> kernel_info{"vkk_kernel_info"};
inline constexpr GrowingStruct<vkk_parameter, vkk_parameter_2> parameter{"vkk_parameter"};
inline constexpr GrowingStruct<vkk_launch, vkk_launch_2> launch{"vkk_launch"};
inline constexpr GrowingStruct<vkk_argument> argument{"vkk_argument"};

} // namespace growing
} // namespace vkk::runtime::c
