// Matches a launch's arguments to a kernel's parameters, and checks them.
#pragma once

#include "Bundle/BundleState.h"
#include "Driver.h"
#include "Launch/Geometry.h"

namespace vkk::runtime {

class DeviceState;

/// A value in its parameter's own type.
struct Scalar {
  const std::byte *borrowed = nullptr;
  std::array<std::byte, 16> converted{};
  std::int64_t integer = 0; ///< For an integer, a bool or a length.

  const std::byte *data() const { return borrowed != nullptr ? borrowed : converted.data(); }
};

struct BoundArgument {
  const Argument *given = nullptr;
  Scalar scalar;

  const Array *array = nullptr;
  const Image *image = nullptr;
  ImagePart part; ///< Of the image, without the levels that the kernel cannot reach.
  /// Keeps `buffer` alive. A uniform buffer that is given as a value has neither until it is
  /// planned.
  const std::shared_ptr<Buffer> *owner = nullptr;
  Buffer *buffer = nullptr;
  std::int64_t offset = 0; ///< Of the element at index 0.
  ByteSpan span;           ///< Of its elements.
  ByteSpan alias_span;     ///< Of the elements of every argument in its buffer.
  std::size_t alias_id = 0;
};

/// It suits every device.
inline constexpr std::int64_t uniform_alignment = 256;
inline std::int64_t uniform_bytes(const Parameter &parameter) {
  return align_up<std::int64_t>(parameter.type.size, 16);
}

/// The type of a Scalar for a parameter that is not a buffer.
ElementType scalar_type(const Parameter &parameter);

Scalar convert_scalar(const KernelState &kernel, std::size_t position, const Argument &given);

/// The parameter for the argument at `index` in a launch's list.
std::size_t position_for(const KernelState &kernel, const Argument &given, std::size_t index);

/// Leaves one entry in `bound` for each parameter. They refer to `given`.
void bind_arguments(const KernelState &kernel, const DeviceState &device,
                    std::span<const Argument> given, std::vector<BoundArgument> &bound);

} // namespace vkk::runtime
