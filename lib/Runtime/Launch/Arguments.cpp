#include "Launch/Arguments.h"

#include "Api/Access.h"
#include "Platform/Message.h"
#include "Platform/Unaligned.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace vkk::runtime {
namespace {

using Kind = vkkc::DataType::Kind;
using Layout = vkkc::Argument::Order;

static_assert(std::endian::native == std::endian::little, "devices are little-endian");

/// One parameter of one kernel, which messages name.
struct Subject {
  const KernelState &kernel;
  std::size_t position;

  const vkkc::Argument &description() const { return kernel.description->Arguments[position]; }
  const Parameter &parameter() const { return kernel.parameters[position]; }

  template <class... Parts> [[noreturn]] void refuse(const Parts &...parts) const {
    runtime::refuse("argument '", parameter().name, "' of kernel '", kernel.name(), "' ", parts...);
  }
  [[noreturn]] void refuse_type(const std::string &given) const {
    const vkkc::DataType &type = description().Type;
    bool is_record = parameter().type.kind == ElementKind::record;
    if (parameter().kind == ParameterKind::shared_view)
      refuse("takes a length, not ", given);
    if (parameter().kind == ParameterKind::sampler)
      refuse("takes a sampler, not ", given);
    if (vkkc::isImage(description()))
      refuse("takes an image, not ", given);
    bool is_array = vkkc::isBuffer(description()) && !vkkc::isResource(description());
    refuse("takes ", is_array ? "an array of " : "", vkkc::describeType(type),
           is_record ? concat(" (", type.Size, " bytes)") : "", ", not ", given);
  }
};

template <class T> Scalar holding(T value) {
  Scalar scalar;
  std::memcpy(scalar.converted.data(), &value, sizeof value);
  return scalar;
}

template <class Real, class Number> Real round_to(const Subject &subject, Number number) {
  auto rounded = static_cast<Real>(number);
  if (std::isinf(static_cast<double>(rounded)) && !std::isinf(static_cast<double>(number)))
    subject.refuse("is too large for ", subject.parameter().type.name());
  return rounded;
}

template <class Integer, class Number> Scalar whole(const Subject &subject, Number number) {
  if constexpr (std::is_floating_point_v<Number>) {
    subject.refuse_type("a floating-point number");
  } else {
    if (std::cmp_less(number, +std::numeric_limits<Integer>::min()) ||
        std::cmp_greater(number, +std::numeric_limits<Integer>::max()))
      subject.refuse("is ", number, ", which does not fit ",
                     scalar_type(subject.parameter()).name());
    return holding(static_cast<Integer>(number));
  }
}

template <class Number> Scalar convert_number(const Subject &subject, Number number) {
  if (subject.parameter().kind == ParameterKind::sampler)
    subject.refuse_type("a number");
  switch (scalar_type(subject.parameter()).kind) {
  case ElementKind::boolean: return whole<bool>(subject, number);
  case ElementKind::int8: return whole<std::int8_t>(subject, number);
  case ElementKind::int16: return whole<std::int16_t>(subject, number);
  case ElementKind::int32: return whole<std::int32_t>(subject, number);
  case ElementKind::int64: return whole<std::int64_t>(subject, number);
  case ElementKind::uint8: return whole<std::uint8_t>(subject, number);
  case ElementKind::uint16: return whole<std::uint16_t>(subject, number);
  case ElementKind::uint32: return whole<std::uint32_t>(subject, number);
  case ElementKind::uint64:
  case ElementKind::address: return whole<std::uint64_t>(subject, number);
  case ElementKind::float16: return holding(round_to<half>(subject, number));
  case ElementKind::bfloat16: return holding(round_to<bfloat16>(subject, number));
  // The imaginary part stays 0.
  case ElementKind::float32:
  case ElementKind::complex64: return holding(round_to<float>(subject, number));
  case ElementKind::float64:
  case ElementKind::complex128: return holding(static_cast<double>(number));
  case ElementKind::record: break;
  }
  subject.refuse_type("a number");
}

std::int64_t read_integer(ElementKind kind, const std::byte *bytes) {
  switch (kind) {
  case ElementKind::boolean:
  case ElementKind::uint8: return load<std::uint8_t>(bytes);
  case ElementKind::int8: return load<std::int8_t>(bytes);
  case ElementKind::int16: return load<std::int16_t>(bytes);
  case ElementKind::uint16: return load<std::uint16_t>(bytes);
  case ElementKind::int32: return load<std::int32_t>(bytes);
  case ElementKind::uint32: return load<std::uint32_t>(bytes);
  case ElementKind::int64:
  case ElementKind::address:
  case ElementKind::uint64: return load<std::int64_t>(bytes);
  default: return 0;
  }
}

template <class Narrow, class Wide> void check_fits(const Subject &subject, Wide value) {
  if (!std::in_range<Narrow>(value))
    subject.refuse("holds ", value, ", which does not fit the 32 bits of --narrow=i64");
}

void check_narrow(const Subject &subject, const vkkc::DataType &type, const std::byte *bytes) {
  if (type.Is == Kind::Int64)
    check_fits<std::int32_t>(subject, load<std::int64_t>(bytes));
  else if (type.Is == Kind::UInt64)
    check_fits<std::uint32_t>(subject, load<std::uint64_t>(bytes));
  else if (type.Is == Kind::Array)
    for (std::size_t i = 0; i < type.Count; ++i)
      check_narrow(subject, type.Fields[0].Type, bytes + i * type.Fields[0].Type.Size);
  else
    for (const vkkc::Field &field : type.Fields)
      if (field.BitWidth == 0)
        check_narrow(subject, field.Type, bytes + field.Offset);
}

void check_uniform_array(const Subject &subject, const Array &array) {
  if (array.size() != 1)
    subject.refuse("is a uniform buffer, so its array must have one element, not ", array.size());
  std::int64_t offset = array.geometry().byte_offset;
  bool is_opencl = array.queue().device().info().backend == Backend::opencl;
  if (is_opencl ? offset != 0 : offset % uniform_alignment != 0)
    subject.refuse("is a uniform buffer, so it must start at ",
                   is_opencl ? "0" : concat("a multiple of ", uniform_alignment), ", not at ",
                   offset);
  if (offset + uniform_bytes(subject.parameter()) >
      static_cast<std::int64_t>(Access::buffer(array)->bytes))
    subject.refuse("is a uniform buffer, so its buffer needs room for ",
                   uniform_bytes(subject.parameter()), " bytes");
}

void check_layout(const Subject &subject, const Array &array) {
  const vkkc::Argument &description = subject.description();
  const Geometry &geometry = array.geometry();
  if (description.Is == vkkc::Argument::Kind::Pointer) {
    if (!is_dense(geometry, array.order()))
      subject.refuse("is a pointer, so its array must be contiguous");
  } else if (description.Is == vkkc::Argument::Kind::UniformBuffer) {
    check_uniform_array(subject, array);
  } else if (array.rank() != description.Rank) {
    subject.refuse("has rank ", description.Rank, ", but the array has rank ", array.rank(),
                   " (shape ", shape_name(array.shape()), ")");
  } else if (description.Layout != Layout::Strided &&
             !is_dense(geometry, description.Layout == Layout::RowMajor ? Order::row_major
                                                                        : Order::column_major)) {
    subject.refuse("is ", vkkc::layoutName(description.Layout),
                   ", and the array is not; copy it, or declare the view strided");
  }
}

/// Only a kernel with device addresses can tell one from an array.
bool is_null_pointer(const Subject &subject, const Argument &given) {
  const auto *number = std::get_if<std::uint64_t>(&given.value);
  return number != nullptr && *number == 0 && subject.kernel.is_physical &&
         subject.parameter().kind == ParameterKind::pointer &&
         subject.kernel.description->Is == vkkc::Kernel::Kind::Invocation;
}

BoundArgument bind_array(const Subject &subject, const DeviceState &device, const Argument &given) {
  const Array *const *held = std::get_if<const Array *>(&given.value);
  if (held == nullptr && is_null_pointer(subject, given))
    return {.given = &given};
  if (held == nullptr)
    subject.refuse_type(std::holds_alternative<const Image *>(given.value) ? "an image"
                                                                           : "a single value");
  const Array &array = **held;
  if (Access::device(array.queue()).get() != &device)
    subject.refuse("is on another device than the launch");
  if (array.type() != subject.parameter().type)
    subject.refuse_type("an array of " + array.type().name());
  check_layout(subject, array);

  BoundArgument bound;
  bound.given = &given;
  bound.array = &array;
  bound.owner = &Access::buffer(array);
  bound.buffer = bound.owner->get();
  if (array.size() == 0)
    return bound;
  const Geometry &geometry = array.geometry();
  bound.offset = geometry.byte_offset;
  bound.span = byte_span(geometry);
  std::int64_t steps = geometry.byte_offset;
  for (std::size_t axis = 0; axis < array.rank(); ++axis)
    steps |= geometry.shape[axis] > 1 ? geometry.byte_strides[axis] : 0;
  if (std::uint32_t alignment = subject.description().Type.Alignment;
      (steps & (alignment - 1)) != 0)
    subject.refuse("needs elements aligned to ", alignment, " bytes");
  return bound;
}

void check_image(const Subject &subject, const Image &image) {
  const Parameter &parameter = subject.parameter();
  auto refuse = [&](const auto &...parts) {
    subject.refuse("is ", vkkc::describeImage(subject.description()), ", but the image ", parts...);
  };
  if (image.rank() != parameter.rank)
    refuse("has rank ", image.rank());
  if (parameter.cube && !image.is_cube())
    refuse("is not a cube");
  if (!parameter.layered && image.layers() != 1)
    refuse("has ", image.layers(), " layers; take one of them");
  if (ElementKind kind = detail::kernel_channel(image.format()); kind != parameter.type.kind)
    refuse("is ", format_name(image.format()), ", which a kernel sees as ",
           ElementType::scalar(kind).name());
  const ImageAbilities &can = Access::state(image).can;
  bool is_texture = parameter.kind == ParameterKind::texture;
  if (!(is_texture ? can.samples : parameter.written ? can.stores : can.loads))
    fail(ErrorCode::unsupported, "argument '", parameter.name, "' of kernel '",
         subject.kernel.name(), "': ", image.queue().device().info().name,
         " cannot use this image of ", format_name(image.format()), " as a ",
         is_texture ? "texture" : "storage image", ", given its format and its usage");
}

BoundArgument bind_image(const Subject &subject, const DeviceState &device, const Argument &given) {
  const Image *const *held = std::get_if<const Image *>(&given.value);
  if (held == nullptr)
    subject.refuse_type(std::holds_alternative<const Array *>(given.value) ? "an array"
                                                                           : "a single value");
  const ImageState &state = Access::state(**held);
  if (state.device.get() != &device)
    subject.refuse("is on another device than the launch");
  check_image(subject, **held);
  BoundArgument bound;
  bound.given = &given;
  bound.image = *held;
  bound.part = Access::part(**held);
  if (subject.parameter().kind == ParameterKind::image)
    bound.part.levels = 1;
  bound.owner = &state.buffer;
  bound.buffer = state.buffer.get();
  bound.span = state.shape.span_of(bound.part);
  bound.offset = bound.span.begin;
  return bound;
}

void find_aliases(const KernelState &kernel, std::vector<BoundArgument> &bound) {
  // No pointer into a storage buffer may be followed through a uniform one.
  auto is_uniform = [&](std::size_t position) {
    return kernel.parameters[position].kind == ParameterKind::uniform_buffer;
  };
  for (std::size_t i = 0; i < bound.size(); ++i) {
    BoundArgument &argument = bound[i];
    if (is_uniform(i))
      argument.alias_id = i;
    if (argument.buffer == nullptr || is_uniform(i))
      continue;
    while (bound[argument.alias_id].buffer != argument.buffer || is_uniform(argument.alias_id))
      ++argument.alias_id;
    ByteSpan &all = bound[argument.alias_id].alias_span;
    all = argument.alias_id == i ? argument.span
                                 : ByteSpan{std::min(all.begin, argument.span.begin),
                                            std::max(all.end, argument.span.end)};
  }
  for (BoundArgument &argument : bound)
    argument.alias_span = bound[argument.alias_id].alias_span;
}

void check_restrict(const Subject &subject, const std::vector<BoundArgument> &bound) {
  const BoundArgument &argument = bound[subject.position];
  for (std::size_t i = 0; i < bound.size(); ++i) {
    const Parameter &other = subject.kernel.parameters[i];
    if (i != subject.position && bound[i].buffer == argument.buffer &&
        (other.written || subject.parameter().written) &&
        may_share_bytes(argument.array->geometry(), bound[i].array->geometry()))
      subject.refuse("is __restrict, but overlaps '", other.name, "'");
  }
}

} // namespace

ElementType scalar_type(const Parameter &parameter) {
  return parameter.kind == ParameterKind::shared_view ? ElementType::of<std::uint32_t>()
                                                      : parameter.type;
}

Scalar convert_scalar(const KernelState &kernel, std::size_t position, const Argument &given) {
  Subject subject{kernel, position};
  if (vkkc::hasMemory(subject.description()) &&
      subject.parameter().kind != ParameterKind::uniform_buffer)
    subject.refuse_type("a single value");
  ElementType type = scalar_type(subject.parameter());
  Scalar scalar = std::visit(
      [&]<class Value>(const Value &value) -> Scalar {
        if constexpr (std::is_same_v<Value, const Array *>) {
          subject.refuse_type("an array");
        } else if constexpr (std::is_same_v<Value, const Image *>) {
          subject.refuse_type("an image");
        } else if constexpr (std::is_same_v<Value, Sampler>) {
          if (subject.parameter().kind != ParameterKind::sampler)
            subject.refuse_type("a sampler");
          return holding(value.code());
        } else if constexpr (std::is_same_v<Value, Argument::Bytes>) {
          if (value.type != type)
            subject.refuse_type(value.type.name());
          const auto *bytes = static_cast<const std::byte *>(value.data);
          return type.kind == ElementKind::boolean ? holding(as_bool(*bytes)) : Scalar{bytes};
        } else {
          return convert_number(subject, value);
        }
      },
      given.value);
  scalar.integer = read_integer(type.kind, scalar.data());
  if (kernel.description->NarrowIntegers && subject.parameter().kind != ParameterKind::shared_view)
    check_narrow(subject, subject.description().Type, scalar.data());
  return scalar;
}

std::size_t position_for(const KernelState &kernel, const Argument &given, std::size_t index) {
  if (!given.name.empty())
    return kernel.position_of(given.name);
  if (index >= kernel.given_parameters.size())
    refuse("too many arguments: kernel '", kernel.name(), "' takes ",
           kernel.given_parameters.size());
  return index;
}

void bind_arguments(const KernelState &kernel, const DeviceState &device,
                    std::span<const Argument> given, std::vector<BoundArgument> &bound) {
  bound.assign(kernel.parameters.size(), {});
  for (std::size_t i = 0; i < given.size(); ++i) {
    Subject subject{kernel, position_for(kernel, given[i], i)};
    BoundArgument &argument = bound[subject.position];
    if (argument.given != nullptr)
      subject.refuse("is given twice");
    argument.given = &given[i];
    bool is_uniform_value = subject.parameter().kind == ParameterKind::uniform_buffer &&
                            !std::holds_alternative<const Array *>(given[i].value);
    if (vkkc::isImage(subject.description()))
      argument = bind_image(subject, device, given[i]);
    else if (vkkc::isBuffer(subject.description()) && !is_uniform_value)
      argument = bind_array(subject, device, given[i]);
    else
      argument.scalar = convert_scalar(kernel, subject.position, given[i]);
  }
  for (std::size_t i = 0; i < bound.size(); ++i)
    if (bound[i].given == nullptr)
      Subject{kernel, i}.refuse("is missing");
  find_aliases(kernel, bound);
  for (std::size_t i = 0; i < bound.size(); ++i)
    if (bound[i].buffer != nullptr && kernel.description->Arguments[i].Restrict)
      check_restrict({kernel, i}, bound);
}

} // namespace vkk::runtime
