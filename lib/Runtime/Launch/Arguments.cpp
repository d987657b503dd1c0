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
    refuse("takes ", vkkc::isBuffer(description()) ? "an array of " : "", vkkc::describeType(type),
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

void check_layout(const Subject &subject, const Array &array) {
  const vkkc::Argument &description = subject.description();
  const Geometry &geometry = array.geometry();
  if (description.Is == vkkc::Argument::Kind::Pointer) {
    if (!is_dense(geometry, array.order()))
      subject.refuse("is a pointer, so its array must be contiguous");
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
    subject.refuse_type("a single value");
  const Array &array = **held;
  if (Access::device(array.queue()).get() != &device)
    subject.refuse("is on another device than the launch");
  if (array.type() != subject.parameter().type)
    subject.refuse_type("an array of " + array.type().name());
  check_layout(subject, array);

  BoundArgument bound;
  bound.given = &given;
  bound.array = &array;
  bound.buffer = Access::buffer(array).get();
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

void find_aliases(std::vector<BoundArgument> &bound) {
  for (std::size_t i = 0; i < bound.size(); ++i) {
    BoundArgument &argument = bound[i];
    if (argument.buffer == nullptr)
      continue;
    auto first = std::ranges::find(bound, argument.buffer, &BoundArgument::buffer);
    argument.alias_id = static_cast<std::size_t>(first - bound.begin());
    ByteSpan &all = first->alias_span;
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
  if (vkkc::isBuffer(subject.description()))
    subject.refuse_type("a single value");
  ElementType type = scalar_type(subject.parameter());
  Scalar scalar = std::visit(
      [&]<class Value>(const Value &value) -> Scalar {
        if constexpr (std::is_same_v<Value, const Array *>) {
          subject.refuse_type("an array");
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
    if (vkkc::isBuffer(subject.description()))
      argument = bind_array(subject, device, given[i]);
    else
      argument.scalar = convert_scalar(kernel, subject.position, given[i]);
  }
  for (std::size_t i = 0; i < bound.size(); ++i)
    if (bound[i].given == nullptr)
      Subject{kernel, i}.refuse("is missing");
  find_aliases(bound);
  for (std::size_t i = 0; i < bound.size(); ++i)
    if (bound[i].buffer != nullptr && kernel.description->Arguments[i].Restrict)
      check_restrict({kernel, i}, bound);
}

} // namespace vkk::runtime
