#include <vkk/runtime/job.h>

#include "Api/Access.h"
#include "Launch/Arguments.h"

namespace vkk {

using namespace runtime;

Job &Job::value(std::string_view name, const Argument &argument) {
  const KernelState &kernel = *Access::state(kernel_);
  std::size_t position = kernel.position_of(name);
  Scalar scalar = convert_scalar(kernel, position, argument);
  values_[position].assign(scalar.data(),
                           scalar.data() + scalar_type(kernel.parameters[position]).size);
  return *this;
}

Job &Job::input_bytes(std::string_view name, ElementType type, const Shape &shape,
                      std::span<const std::byte> bytes) {
  const KernelState &kernel = *Access::state(kernel_);
  std::size_t position = kernel.position_of(name);
  bool is_column_major =
      kernel.description->Arguments[position].Layout == vkkc::Argument::Order::ColumnMajor;
  Array array(queue_, type, shape,
              {.order = is_column_major ? Order::column_major : Order::row_major});
  array.upload_bytes(bytes);
  buffers_.insert_or_assign(position, Buffer{array, {}});
  return *this;
}

Job &Job::output_bytes(std::string_view name, ElementType type, const Shape &shape,
                       std::span<std::byte> bytes) {
  input_bytes(name, type, shape, bytes);
  buffers_.at(Access::state(kernel_)->position_of(name)).destination = bytes;
  return *this;
}

void Job::run(const Launch &launch) {
  const std::vector<Parameter> &parameters = kernel_.parameters();
  std::vector<Argument> arguments;
  arguments.reserve(parameters.size());
  for (const auto &[position, buffer] : buffers_)
    arguments.push_back(named(parameters[position].name, buffer.array));
  for (const auto &[position, bytes] : values_)
    arguments.push_back(named(parameters[position].name,
                              Argument::Bytes{scalar_type(parameters[position]), bytes.data()}));
  kernel_.launch_list(queue_, launch, arguments).wait();
  for (const auto &[position, buffer] : buffers_)
    if (parameters[position].written && !buffer.destination.empty())
      buffer.array.download_bytes(buffer.destination);
}

} // namespace vkk
