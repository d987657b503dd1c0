#include "Launch/Facts.h"

#include "Platform/Message.h"

#include <algorithm>
#include <limits>

namespace vkk::runtime {

using Op = vkkc::Expression::Op;

namespace {

/// As the kernel sees it: a pointer's array has one axis.
Geometry kernel_geometry(const Parameter &parameter, const BoundArgument &argument) {
  const Array &array = *argument.array;
  if (parameter.kind == ParameterKind::view)
    return array.geometry();
  return {array.type(), array.geometry().byte_offset, array.size(), array.type().size};
}

bool is_same_view(const Geometry &first, const Geometry &second) {
  return first.byte_offset == second.byte_offset && first.type.size == second.type.size &&
         first.shape == second.shape && first.byte_strides == second.byte_strides;
}

} // namespace

ByteSpan Facts::bound_range(std::size_t position) const {
  const BoundArgument &argument = arguments[position];
  ByteSpan span = merges_aliases ? argument.alias_span : argument.span;
  return {align_down(span.begin, kernel->alignment),
          std::max<std::int64_t>(align_up(span.end, 4), 4)};
}

std::int64_t Facts::arithmetic(Op op, std::int64_t left, std::int64_t right) const {
  std::int64_t result = 0;
  bool overflows = false;
  switch (op) {
  case Op::Add: overflows = __builtin_add_overflow(left, right, &result); break;
  case Op::Sub: overflows = __builtin_sub_overflow(left, right, &result); break;
  case Op::Mul: overflows = __builtin_mul_overflow(left, right, &result); break;
  case Op::Min: return std::min(left, right);
  case Op::Max: return std::max(left, right);
  case Op::Equal: return left == right ? 1 : 0;
  case Op::Less: return left < right ? 1 : 0;
  case Op::And: return left & right;
  case Op::Or: return left | right;
  case Op::ShiftRight: return left >> std::clamp<std::int64_t>(right, 0, 63);
  default:
    overflows = left == std::numeric_limits<std::int64_t>::min() && right == -1;
    if (right == 0 || overflows)
      break;
    result = op == Op::Mod ? left % right : left / right;
    if (op == Op::CeilDiv && left % right != 0 && (left < 0) == (right < 0))
      ++result;
  }
  if (overflows)
    refuse("the launch arithmetic of kernel '", kernel->name(), "' overflows 64 bits");
  return result;
}

std::int64_t Facts::about_argument(const Formula &formula) const {
  const BoundArgument &argument = arguments[formula.argument];
  const BoundArgument &other = arguments[formula.other_argument];
  const Parameter &parameter = kernel->parameters[formula.argument];
  auto axis = static_cast<std::size_t>(formula.number);
  bool is_pointer = parameter.kind == ParameterKind::pointer;
  switch (formula.op) {
  case Op::Value: return argument.scalar.integer;
  case Op::Extent: return is_pointer ? argument.array->size() : argument.array->shape()[axis];
  case Op::ByteStride:
    return is_pointer ? parameter.type.size : argument.array->geometry().byte_strides[axis];
  case Op::ByteOffset: return argument.offset - origin(bound_range(formula.argument).begin);
  case Op::BoundBytes: return argument.span.end - origin(bound_range(formula.argument).begin);
  case Op::AliasId: return static_cast<std::int64_t>(argument.alias_id);
  case Op::Address: return static_cast<std::int64_t>(argument.array->address());
  case Op::Overlaps:
    return argument.buffer == other.buffer && std::max(argument.span.begin, other.span.begin) <
                                                  std::min(argument.span.end, other.span.end);
  default:
    return argument.buffer == other.buffer &&
           is_same_view(kernel_geometry(parameter, argument),
                        kernel_geometry(kernel->parameters[formula.other_argument], other));
  }
}

std::int64_t Facts::evaluate_node(const Formula &formula) const {
  const std::vector<Formula> &operands = formula.operands;
  if (operands.size() == 2)
    return arithmetic(formula.op, evaluate(operands[0]), evaluate(operands[1]));
  auto axis = static_cast<std::size_t>(formula.number);
  switch (formula.op) {
  case Op::Select: return evaluate(operands[evaluate(operands[0]) != 0 ? 1 : 2]);
  case Op::GlobalSize: return global_size[axis];
  case Op::GlobalOffset: return global_offset[axis];
  case Op::LocalSize: return local_size[axis];
  case Op::GroupBase: return group_base[axis];
  case Op::SpillOffset: return spill_offset;
  case Op::ConstantsOffset: return constants_offset;
  case Op::FaultOffset: return fault_offset;
  case Op::PrintOffset: return print_offset;
  case Op::PrintBytes: return print_bytes;
  case Op::MaxInvocations: return max_invocations;
  case Op::SubgroupSize:
    if (subgroup_size == 0)
      fail(ErrorCode::unsupported, "kernel '", kernel->name(), "' needs the subgroup size before ",
           "its launch, which ", driver->info.name, " does not tell; use [[vkk::subgroup_size]]");
    return subgroup_size;
  case Op::TightMath: return driver->has_tight_math ? 1 : 0;
  case Op::FusedFma: return driver->has_fused_fma(static_cast<unsigned>(formula.number));
  default: return about_argument(formula);
  }
}

} // namespace vkk::runtime
