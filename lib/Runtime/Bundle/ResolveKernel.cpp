#include "Bundle/BundleState.h"
#include "Platform/Message.h"

#include <algorithm>

namespace vkk::runtime {
namespace {

using Op = vkkc::Expression::Op;
using Kind = vkkc::DataType::Kind;
using Files = std::map<std::string, std::vector<std::byte>>;

ElementType element_type(const vkkc::DataType &type) {
  if (type.Is == Kind::Array || type.Is == Kind::Struct)
    return ElementType::record(type.Size);
  return ElementType::scalar(static_cast<ElementKind>(type.Is));
}

bool holds(const vkkc::DataType &type, Kind kind) {
  return type.Is == kind || std::ranges::any_of(type.Fields, [kind](const vkkc::Field &field) {
           return holds(field.Type, kind);
         });
}

/// Notes in `variant`, if there is one, what its expressions ask of the host.
Formula resolve(const vkkc::Expression &tree, const KernelState &kernel,
                VariantState *variant = nullptr) {
  Formula formula{tree.Operator, tree.Number, 0, 0, {}};
  const vkkc::OperatorForm &form = vkkc::formOf(tree.Operator);
  if (form.Names > 0)
    formula.argument = kernel.position_of(tree.Name);
  if (form.Names > 1)
    formula.other_argument = kernel.position_of(tree.OtherName);
  if (variant != nullptr) {
    variant->merges_aliases |= tree.Operator == Op::AliasId;
    variant->reads_subgroup_size |= tree.Operator == Op::SubgroupSize;
  }
  for (const vkkc::Expression &operand : tree.operands())
    formula.operands.push_back(resolve(operand, kernel, variant));
  return formula;
}

VariantState resolve_variant(const vkkc::Variant &source, const KernelState &kernel,
                             const Files &files) {
  VariantState variant;
  auto formula = [&](const vkkc::Expression &tree) { return resolve(tree, kernel, &variant); };
  variant.description = &source;
  variant.module = files.at(source.Module.File);
  if (source.Constants)
    variant.constants = files.at(source.Constants->File);
  variant.uses_subgroups =
      !source.Matrices.empty() || std::ranges::any_of(source.Features, [](const std::string &name) {
        return name.starts_with("VK_SUBGROUP_FEATURE_") || name == "cooperativeMatrix";
      });
  for (const vkkc::MatrixShape &shape : source.Matrices)
    variant.matrix_invocations = std::max(variant.matrix_invocations, shape.Invocations);
  for (const vkkc::MatrixType &matrix : source.MatrixTypes)
    variant.matrix_invocations = std::max(variant.matrix_invocations, matrix.Invocations);
  if (source.When)
    variant.when = formula(*source.When);
  std::ranges::transform(source.WorkgroupSize, variant.workgroup_size.begin(), formula);
  std::ranges::transform(source.Groups, variant.groups.begin(), formula);
  variant.shared_bytes = formula(source.SharedBytes);
  for (const vkkc::HiddenValue &hidden : source.Hidden)
    variant.hidden.push_back(formula(hidden.Value));
  for (const vkkc::Argument &argument : kernel.description->Arguments)
    if (argument.Is == vkkc::Argument::Kind::Spec)
      for (std::uint32_t word = 0; 4 * word < argument.Type.Size; ++word)
        variant.spec_ids.push_back(argument.SpecId + word);
  for (const vkkc::HiddenSpecConstant &constant : source.SpecConstants) {
    variant.spec_constants.push_back(formula(constant.Value));
    variant.spec_ids.push_back(constant.SpecId);
  }
  return variant;
}

StepState resolve_step(const vkkc::Step &source, KernelState &kernel, const Files &files) {
  StepState step;
  if (source.When)
    step.when = resolve(*source.When, kernel);
  step.writes.resize(kernel.parameters.size());
  for (const std::string &name : source.Writes) {
    std::size_t position = kernel.position_of(name);
    step.writes[position] = kernel.parameters[position].written = true;
  }
  for (const vkkc::Variant &variant : source.Variants) {
    step.variants.push_back(resolve_variant(variant, kernel, files));
    kernel.is_physical |= std::ranges::count(variant.Features, "bufferDeviceAddress") != 0;
  }
  std::ranges::stable_sort(step.variants, std::greater(),
                           [](const VariantState &variant) { return variant.description->For; });
  return step;
}

} // namespace

std::size_t KernelState::position_of(std::string_view parameter) const {
  auto found = std::ranges::find(parameters, parameter, &Parameter::name);
  if (found == parameters.end())
    refuse("kernel '", name(), "' has no argument '", parameter, "'; it takes (",
           join(std::views::transform(parameters, &Parameter::name), ", "), ")");
  return static_cast<std::size_t>(found - parameters.begin());
}

KernelState resolve_kernel(const vkkc::Kernel &kernel, const Files &files) {
  KernelState state;
  state.description = &kernel;
  for (const vkkc::Argument &argument : kernel.Arguments) {
    bool is_buffer = vkkc::isBuffer(argument);
    state.parameters.push_back({argument.Name, static_cast<ParameterKind>(argument.Is),
                                element_type(argument.Type), is_buffer ? argument.Rank : 0});
    state.is_physical |= is_buffer && !argument.BoundAt;
    if (is_buffer)
      state.alignment = std::max(state.alignment, argument.Type.Alignment);
  }
  for (const vkkc::Precondition &precondition : kernel.Preconditions)
    state.preconditions.push_back(resolve(precondition.Holds, state));
  if (kernel.Scratch)
    state.scratch_bytes = resolve(kernel.Scratch->Bytes, state);
  for (const vkkc::Step &step : kernel.Steps)
    state.steps.push_back(resolve_step(step, state, files));
  // An address may come as a number, which is how Array::address gives it.
  for (const vkkc::Argument &argument : kernel.Arguments)
    state.follows_pointers |= holds(argument.Type, Kind::Address) ||
                              (state.is_physical && holds(argument.Type, Kind::UInt64));
  return state;
}

} // namespace vkk::runtime
