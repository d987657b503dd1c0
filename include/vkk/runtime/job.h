// The simplest way to run a kernel: on named pieces of host memory.
#pragma once

#include <vkk/runtime/kernel.h>

#include <map>

namespace vkk {

/// Setting a name again updates or resizes it. One thread uses a job at a time.
class VKK_API Job {
public:
  Job(Queue queue, Kernel kernel) : queue_(std::move(queue)), kernel_(std::move(kernel)) {}

  /// A scalar, a struct, a `spec` or a `shared_view`'s length.
  Job& value(std::string_view name, const Argument& argument);

  /// Copied to the device now.
  Job& input_bytes(std::string_view name, ElementType type, const Shape& shape,
                   std::span<const std::byte> bytes);
  /// Copied to the device now, and back by each `run` if the kernel writes it. The memory must
  /// stay in place until then.
  Job& output_bytes(std::string_view name, ElementType type, const Shape& shape,
                    std::span<std::byte> bytes);

  /// Without a shape, the values have one axis.
  template <std::ranges::contiguous_range Values>
  Job& input(std::string_view name, const Values& values, std::optional<Shape> shape = {}) {
    return input_bytes(name, ElementType::of<std::ranges::range_value_t<Values>>(),
                       shape.value_or(std::ranges::size(values)), std::as_bytes(std::span(values)));
  }
  template <std::ranges::contiguous_range Values>
  Job& output(std::string_view name, Values& values, std::optional<Shape> shape = {}) {
    return output_bytes(name, ElementType::of<std::ranges::range_value_t<Values>>(),
                        shape.value_or(std::ranges::size(values)),
                        std::as_writable_bytes(std::span(values)));
  }

  /// Launches, waits, and fills the outputs.
  void run(const Launch& launch = {});

private:
  struct Buffer {
    Array array;
    std::span<std::byte> destination;
  };

  Queue queue_;
  Kernel kernel_;
  std::map<std::size_t, Buffer> buffers_; ///< By the parameter's position.
  std::map<std::size_t, std::vector<std::byte>> values_;
};

} // namespace vkk
