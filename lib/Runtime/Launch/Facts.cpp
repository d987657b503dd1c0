#include "Launch/Facts.h"
#include "vkkc/Manifest/Overflow.h"

#include "Api/Access.h"

#include <algorithm>
#include <bit>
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

std::optional<std::int64_t> about_image(const FormulaNode &node, const BoundArgument &argument) {
  const Image &image = *argument.image;
  auto axis = static_cast<unsigned>(node.number);
  switch (node.op) {
  case Op::Extent: return axis == image.rank() ? image.layers() : image.extent(axis);
  case Op::ByteStride: return axis == image.rank() ? Access::state(image).shape.layer_bytes() : 0;
  case Op::Levels: return argument.part.levels;
  case Op::Format: return static_cast<std::int64_t>(image.format());
  case Op::Filterable: return Access::state(image).can.filters ? 1 : 0;
  default: return std::nullopt;
  }
}

} // namespace

void Facts::restart() {
  const Formulas &formulas = kernel->formulas;
  nodes_ = formulas.nodes.data();
  values_.resize(std::max(values_.size(), formulas.nodes.size()));
  changed_at_.assign(formulas.groups.size(), ++time_);
  variables_.assign(kernel->variable_count, 0);
  variant_ = {false, requested_local_size.value_or(Axes{1, 1, 1}), usual_subgroup_size()};
  group_base_ = {};
  service_ = {};
  has_aliases_ = false;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    has_aliases_ |= arguments[i].buffer != nullptr && arguments[i].alias_id != i;
}

void Facts::note_change(Inputs inputs) {
  ++time_;
  for (; inputs != 0; inputs &= inputs - 1)
    for (std::uint32_t group : kernel->formulas.groups_by_input[std::countr_zero(inputs)])
      changed_at_[group] = time_;
}

void Facts::set_variant(const VariantFacts &variant) {
  bool merges_aliases = variant.merges_aliases && has_aliases_;
  note_change((merges_aliases != variant_.merges_aliases ? input::aliases : 0) |
              (variant.local_size != variant_.local_size ? input::local_size : 0) |
              (variant.subgroup_size != variant_.subgroup_size ? input::subgroup_size : 0));
  variant_ = {merges_aliases, variant.local_size, variant.subgroup_size};
}

void Facts::set_group_base(const Axes &base) {
  if (std::exchange(group_base_, base) != base)
    note_change(input::group_base);
}

void Facts::set_service_offsets(const ServiceOffsets &offsets) {
  service_ = offsets;
  note_change(input::service_offsets);
}

bool Facts::set_variables(std::span<const std::int64_t> values, std::size_t first) {
  Inputs changed = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
    if (std::exchange(variables_[first + i], values[i]) != values[i])
      changed |= input::variable(first + i);
  note_change(changed);
  return changed != 0;
}

std::int64_t Facts::evaluate_outside_variant(Formula formula) {
  if ((kernel->formulas.inputs_of(formula) & input::of_variant) != 0)
    set_variant({false, requested_local_size.value_or(Axes{1, 1, 1}), usual_subgroup_size()});
  return evaluate(formula);
}

ByteSpan Facts::bound_range(std::size_t position) const {
  const BoundArgument &argument = arguments[position];
  if (const Parameter &parameter = kernel->parameters[position];
      parameter.kind == ParameterKind::uniform_buffer)
    return {argument.offset, argument.offset + uniform_bytes(parameter)};
  // Vulkan binds an image's part as it is, and levels side by side are no hazard to each other.
  if (argument.image != nullptr && driver->info.backend == Backend::vulkan)
    return argument.span;
  ByteSpan span = variant_.merges_aliases ? argument.alias_span : argument.span;
  return {align_down(span.begin, kernel->alignment),
          std::max<std::int64_t>(align_up(span.end, 4), 4)};
}

std::int64_t Facts::arithmetic(Op op, std::int64_t left, std::int64_t right) const {
  std::int64_t result = 0;
  bool overflows = false;
  switch (op) {
  case Op::Add: overflows = vkkc::addOverflows(left, right, result); break;
  case Op::Sub: overflows = vkkc::subOverflows(left, right, result); break;
  case Op::Mul: overflows = vkkc::mulOverflows(left, right, result); break;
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

std::int64_t Facts::about_argument(const FormulaNode &node) const {
  std::size_t position = node.operands[0], other_position = node.operands[1];
  const BoundArgument &argument = arguments[position];
  const BoundArgument &other = arguments[other_position];
  const Parameter &parameter = kernel->parameters[position];
  auto axis = static_cast<std::size_t>(node.number);
  bool is_pointer = parameter.kind == ParameterKind::pointer;
  bool is_pair = node.op == Op::Overlaps || node.op == Op::SameView;
  if (is_pointer && (argument.array == nullptr || (is_pair && other.array == nullptr)))
    return 0; // A null pointer.
  if (argument.image != nullptr)
    if (std::optional<std::int64_t> fact = about_image(node, argument))
      return *fact;
  // Only a forged manifest asks these of a uniform buffer, which may have no array.
  if (parameter.kind == ParameterKind::uniform_buffer &&
      (node.op == Op::Address || node.op == Op::SameView))
    return 0;
  switch (node.op) {
  case Op::Value: return argument.scalar.integer;
  case Op::Extent: return is_pointer ? argument.array->size() : argument.array->shape()[axis];
  case Op::ByteStride:
    return is_pointer ? parameter.type.size : argument.array->geometry().byte_strides[axis];
  case Op::ByteOffset: return argument.offset - origin(bound_range(position).begin);
  case Op::BoundBytes: return argument.span.end - origin(bound_range(position).begin);
  case Op::AliasId: return static_cast<std::int64_t>(argument.alias_id);
  case Op::Address: return static_cast<std::int64_t>(argument.array->address());
  case Op::Overlaps:
    return argument.buffer == other.buffer && std::max(argument.span.begin, other.span.begin) <
                                                  std::min(argument.span.end, other.span.end);
  default:
    return argument.buffer == other.buffer && other.array != nullptr &&
           is_same_view(kernel_geometry(parameter, argument),
                        kernel_geometry(kernel->parameters[other_position], other));
  }
}

std::int64_t Facts::work_out(Formula formula) {
  path_.clear();
  for (;;) {
    const FormulaNode &node = nodes_[formula];
    std::int64_t value = 0;
    if (node.is_leaf) {
      value = leaf(node);
    } else {
      Formula first = node.operands[0];
      // The side of a `select` that is not taken may overflow.
      bool is_select = node.op == Op::Select;
      Formula second = node.operands[is_select && values_[first].value == 0 ? 2 : 1];
      if (bool has_first = is_known(first); !has_first || !is_known(second)) {
        path_.push_back(std::exchange(formula, has_first ? second : first));
        continue;
      }
      value = values_[second].value;
      if (!is_select)
        value = arithmetic(node.op, values_[first].value, value);
    }
    values_[formula] = {value, time_};
    if (path_.empty())
      return value;
    formula = path_.back();
    path_.pop_back();
  }
}

std::int64_t Facts::leaf(const FormulaNode &node) const {
  auto axis = static_cast<std::size_t>(node.number);
  switch (node.op) {
  case Op::Constant: return node.number;
  case Op::Variable: return variables_[axis];
  case Op::GlobalSize: return global_size[axis];
  case Op::GlobalOffset: return global_offset[axis];
  case Op::LocalSize: return variant_.local_size[axis];
  case Op::GroupBase: return group_base_[axis];
  case Op::SpillOffset: return service_.spill;
  case Op::ConstantsOffset: return service_.constants;
  case Op::FaultOffset: return service_.fault;
  case Op::PrintOffset: return service_.print;
  case Op::PrintBytes: return print_bytes;
  case Op::MaxInvocations: return max_invocations;
  case Op::SubgroupSize:
    if (variant_.subgroup_size == 0)
      fail(ErrorCode::unsupported, "kernel '", kernel->name(), "' needs the subgroup size before ",
           "its launch, which ", driver->info.name, " does not tell; use [[vkk::subgroup_size]]");
    return variant_.subgroup_size;
  case Op::TightMath: return driver->has_tight_math ? 1 : 0;
  case Op::FusedFma: return driver->has_fused_fma(static_cast<unsigned>(node.number));
  default: return about_argument(node);
  }
}

} // namespace vkk::runtime
