#include "Bundle/BundleState.h"
#include "Platform/Message.h"
#include "vkkc/Manifest/ExpressionGraph.h"

#include <algorithm>
#include <bit>

namespace vkk::runtime {
namespace {

using Op = vkkc::Expression::Op;
using Kind = vkkc::DataType::Kind;
using Files = std::map<std::string, std::vector<std::byte>>;

bool holds(const vkkc::DataType &type, Kind kind) {
  return type.Is == kind || std::ranges::any_of(type.Fields, [kind](const vkkc::Field &field) {
           return holds(field.Type, kind);
         });
}

Parameter parameter_for(const vkkc::Argument &argument) {
  Parameter parameter{argument.Name, static_cast<ParameterKind>(argument.Is),
                      element_type(argument.Type), vkkc::hasMemory(argument) ? argument.Rank : 0};
  if (vkkc::isImage(argument)) {
    parameter.type = ElementType::scalar(static_cast<ElementKind>(vkkc::channelKind(argument)));
    parameter.layered = argument.Layers != vkkc::Argument::Layering::Single;
    parameter.cube = argument.Layers == vkkc::Argument::Layering::Cube;
  }
  return parameter;
}

class Resolver {
public:
  Resolver(KernelState &kernel, const Files &files) : kernel_(kernel), files_(files) {
    number_variables(kernel.description->Steps);
  }

  Formula formula(const vkkc::Expression &tree);
  CheckState check(const vkkc::Precondition &source);
  std::vector<Action> actions(const std::vector<vkkc::Step> &steps);

private:
  void number_variables(const std::vector<vkkc::Step> &steps);
  static Inputs inputs_of_leaf(const FormulaNode &node);
  std::uint32_t group_for(Inputs inputs);
  void add_node(const vkkc::ExpressionGraph::Node &source);
  VariantState variant(const vkkc::Variant &source, StepState &step);
  StepState step(const vkkc::Step &source);
  LoopState loop(const vkkc::StepLoop &source);

  KernelState &kernel_;
  const Files &files_;
  vkkc::ExpressionGraph graph_;
  std::map<Inputs, std::uint32_t> groups_;
  std::map<std::int64_t, std::size_t> variables_; ///< Positions, by number.
};

void Resolver::number_variables(const std::vector<vkkc::Step> &steps) {
  for (const vkkc::Step &each : steps) {
    if (!each.Loop)
      continue;
    for (const vkkc::LoopVariable &variable : each.Loop->Variables)
      variables_[variable.Number] = kernel_.variable_count++;
    number_variables(each.Loop->Steps);
  }
}

Inputs Resolver::inputs_of_leaf(const FormulaNode &node) {
  switch (node.op) {
  case Op::ByteOffset:
  case Op::BoundBytes: return input::aliases;
  case Op::LocalSize: return input::local_size;
  case Op::SubgroupSize: return input::subgroup_size;
  case Op::GroupBase: return input::group_base;
  case Op::SpillOffset:
  case Op::ConstantsOffset:
  case Op::FaultOffset:
  case Op::PrintOffset: return input::service_offsets;
  case Op::Variable: return input::variable(static_cast<std::size_t>(node.number));
  default: return 0;
  }
}

std::uint32_t Resolver::group_for(Inputs inputs) {
  Formulas &formulas = kernel_.formulas;
  auto [group, is_new] = groups_.try_emplace(inputs, formulas.groups.size());
  if (is_new) {
    formulas.groups.push_back(inputs);
    for (; inputs != 0; inputs &= inputs - 1)
      formulas.groups_by_input[std::countr_zero(inputs)].push_back(group->second);
  }
  return group->second;
}

void Resolver::add_node(const vkkc::ExpressionGraph::Node &source) {
  const vkkc::Expression &part = *source.Part;
  FormulaNode node{part.Operator, source.operands().empty(), 0, source.Numbers, part.Number};
  const vkkc::OperatorForm &form = vkkc::formOf(part.Operator);
  if (form.Names > 0)
    node.operands[0] = static_cast<std::uint32_t>(kernel_.position_of(part.Name));
  if (form.Names > 1)
    node.operands[1] = static_cast<std::uint32_t>(kernel_.position_of(part.OtherName));
  if (part.Operator == Op::Variable)
    node.number = static_cast<std::int64_t>(variables_.at(part.Number));
  Inputs inputs = inputs_of_leaf(node);
  for (Formula operand : source.operands())
    inputs |= kernel_.formulas.inputs_of(operand);
  node.group = group_for(inputs);
  kernel_.formulas.nodes.push_back(node);
}

Formula Resolver::formula(const vkkc::Expression &tree) {
  Formula whole = graph_.add(tree);
  for (std::size_t i = kernel_.formulas.nodes.size(); i < graph_.nodes().size(); ++i)
    add_node(graph_.nodes()[i]);
  return whole;
}

CheckState Resolver::check(const vkkc::Precondition &source) {
  CheckState check{&source, formula(source.Holds), {}};
  for (const vkkc::Expression &detail : source.Details)
    check.details.push_back(formula(detail));
  return check;
}

VariantState Resolver::variant(const vkkc::Variant &source, StepState &step) {
  VariantState variant;
  auto of_variant = [&](const vkkc::Expression &tree) {
    variant.merges_aliases |= tree.uses(Op::AliasId);
    variant.reads_subgroup_size |= tree.uses(Op::SubgroupSize);
    return formula(tree);
  };
  auto of_plan = [&](const vkkc::Expression &tree) {
    step.is_invariant &= !tree.uses(Op::Variable);
    return of_variant(tree);
  };
  variant.description = &source;
  variant.module = files_.at(source.Module.File);
  if (source.Constants)
    variant.constants = files_.at(source.Constants->File);
  variant.uses_subgroups =
      !source.Matrices.empty() || std::ranges::any_of(source.Features, [](const std::string &name) {
        return name.starts_with("VK_SUBGROUP_FEATURE_") || name == "cooperativeMatrix";
      });
  for (const vkkc::MatrixShape &shape : source.Matrices)
    variant.matrix_invocations = std::max(variant.matrix_invocations, shape.Invocations);
  for (const vkkc::MatrixType &matrix : source.MatrixTypes)
    variant.matrix_invocations = std::max(variant.matrix_invocations, matrix.Invocations);
  if (source.When)
    variant.when = of_plan(*source.When);
  std::ranges::transform(source.WorkgroupSize, variant.workgroup_size.begin(), of_plan);
  std::ranges::transform(source.Groups, variant.groups.begin(), of_plan);
  variant.shared_bytes = of_plan(source.SharedBytes);
  for (const vkkc::HiddenValue &hidden : source.Hidden) {
    variant.hidden.push_back(of_variant(hidden.Value));
    Inputs inputs = kernel_.formulas.inputs_of(variant.hidden.back());
    if ((inputs & input::of_dispatch) != 0) {
      variant.late_hidden.push_back(variant.hidden.size() - 1);
      variant.late_inputs |= inputs;
    }
  }
  for (const vkkc::Argument &argument : kernel_.description->Arguments)
    if (argument.Is == vkkc::Argument::Kind::Spec)
      for (std::uint32_t word = 0; 4 * word < argument.Type.Size; ++word)
        variant.spec_ids.push_back(argument.SpecId + word);
  for (const vkkc::HiddenSpecConstant &constant : source.SpecConstants) {
    variant.spec_constants.push_back(of_plan(constant.Value));
    variant.spec_ids.push_back(constant.SpecId);
  }
  return variant;
}

StepState Resolver::step(const vkkc::Step &source) {
  StepState step;
  if (source.ScratchBytes)
    step.scratch_bytes = formula(*source.ScratchBytes);
  step.writes.resize(kernel_.parameters.size());
  for (const std::string &name : source.Writes) {
    std::size_t position = kernel_.position_of(name);
    step.writes[position] = kernel_.parameters[position].written = true;
  }
  for (const vkkc::Variant &each : source.Variants) {
    step.variants.push_back(variant(each, step));
    kernel_.is_physical |= std::ranges::count(each.Features, "bufferDeviceAddress") != 0;
    kernel_.push_bytes = std::max(kernel_.push_bytes, each.PushBytes);
  }
  std::ranges::stable_sort(step.variants, std::greater(),
                           [](const VariantState &variant) { return variant.description->For; });
  return step;
}

LoopState Resolver::loop(const vkkc::StepLoop &source) {
  LoopState loop;
  loop.description = &source;
  if (!source.Variables.empty())
    loop.first_variable = variables_.at(source.Variables.front().Number);
  for (const vkkc::LoopVariable &variable : source.Variables) {
    loop.first.push_back(formula(variable.First));
    loop.next.push_back(formula(variable.Next));
  }
  loop.again = formula(source.Again);
  loop.body = actions(source.Steps);
  if (source.RunningAt)
    kernel_.least_scratch_bytes =
        std::max(kernel_.least_scratch_bytes, std::uint64_t{*source.RunningAt} + 4);
  return loop;
}

std::vector<Action> Resolver::actions(const std::vector<vkkc::Step> &steps) {
  std::vector<Action> all;
  for (const vkkc::Step &source : steps) {
    std::optional<Formula> when = source.When ? std::optional(formula(*source.When)) : std::nullopt;
    auto add = [&](Action::Kind kind, auto &list, auto made) {
      all.push_back({when, kind, list.size()});
      list.push_back(std::move(made));
    };
    if (source.Loop)
      add(Action::Kind::loop, kernel_.loops, loop(*source.Loop));
    else if (source.Check)
      add(Action::Kind::check, kernel_.checks, check(*source.Check));
    else
      add(Action::Kind::dispatch, kernel_.steps, step(source));
  }
  return all;
}

} // namespace

ElementType element_type(const vkkc::DataType &type) {
  if (type.Is == Kind::Array || type.Is == Kind::Struct)
    return ElementType::record(type.Size);
  return ElementType::scalar(static_cast<ElementKind>(type.Is));
}

std::size_t KernelState::position_of(std::string_view parameter) const {
  auto found = std::ranges::find(parameters, parameter, &Parameter::name);
  if (found == parameters.end())
    refuse("kernel '", name(), "' has no argument '", parameter, "'; it takes (",
           join(std::views::transform(given_parameters, &Parameter::name), ", "), ")");
  return static_cast<std::size_t>(found - parameters.begin());
}

KernelState resolve_kernel(const vkkc::Kernel &kernel, const Files &files) {
  KernelState state;
  state.description = &kernel;
  for (const vkkc::Argument &argument : kernel.Arguments) {
    bool is_buffer = vkkc::isBuffer(argument);
    if (vkkc::isResource(argument))
      state.resources.push_back(state.parameters.size());
    state.parameters.push_back(parameter_for(argument));
    state.is_physical |= is_buffer && !vkkc::isResource(argument)
                             ? !argument.BoundAt
                             : holds(argument.Type, Kind::Address);
    if (is_buffer)
      state.alignment = std::max(state.alignment, argument.Type.Alignment);
  }
  Resolver resolver(state, files);
  for (const vkkc::Precondition &precondition : kernel.Preconditions)
    state.preconditions.push_back(resolver.check(precondition));
  if (kernel.Scratch)
    state.scratch_bytes = resolver.formula(kernel.Scratch->Bytes);
  state.body = resolver.actions(kernel.Steps);
  state.given_parameters = state.parameters;
  state.given_parameters.resize(vkkc::givenArguments(kernel).size());
  // Each recording of a kernel that prints would hold a print region.
  state.may_replay = kernel.Is == vkkc::Kernel::Kind::Array && kernel.Prints.empty() &&
                     (state.steps.size() > 1 || !state.loops.empty());
  // An address may come as a number, which is how Array::address gives it.
  for (const vkkc::Argument &argument : kernel.Arguments)
    state.follows_pointers |= holds(argument.Type, Kind::Address) ||
                              (state.is_physical && holds(argument.Type, Kind::UInt64));
  return state;
}

} // namespace vkk::runtime
