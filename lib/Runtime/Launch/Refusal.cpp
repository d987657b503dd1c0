#include "Launch/Refusal.h"

#include <set>

namespace vkk::runtime {
namespace {

std::set<std::uint32_t> arguments_in(const Formulas &formulas, const CheckState &check) {
  std::vector<bool> is_part(formulas.nodes.size());
  is_part[check.holds] = true;
  for (Formula detail : check.details)
    is_part[detail] = true;
  std::set<std::uint32_t> positions;
  for (std::size_t formula = is_part.size(); formula-- > 0;) {
    if (!is_part[formula])
      continue;
    const FormulaNode &node = formulas.nodes[formula];
    const vkkc::OperatorForm &form = vkkc::formOf(node.op);
    positions.insert(node.operands.begin(), node.operands.begin() + form.Names);
    for (unsigned i = 0; i < form.Operands; ++i)
      is_part[node.operands[i]] = true;
  }
  return positions;
}

std::string describe_argument(const Parameter &parameter, const BoundArgument &argument) {
  std::string name = concat("'", parameter.name, "'");
  if (const Array *array = argument.array)
    return concat(name, " has shape (", join(array->shape(), ", "),
                  array->rank() == 1 ? ",)" : ")");
  if (const Image *image = argument.image)
    return concat(name, " is ", format_name(image->format()));
  std::int64_t value = argument.scalar.integer;
  if (parameter.kind == ParameterKind::sampler) {
    Sampler sampler = Sampler::from_code(static_cast<unsigned>(value));
    bool blends = sampler.filter == Sampler::linear || sampler.level_filter == Sampler::linear;
    return concat(name, blends ? " is linear" : " is nearest",
                  sampler.normalized ? "" : " and counts texels");
  }
  switch (scalar_type(parameter).kind) {
  case ElementKind::boolean: return concat(name, value != 0 ? " is true" : " is false");
  case ElementKind::uint64: return concat(name, " is ", static_cast<std::uint64_t>(value));
  default: return concat(name, " is ", value);
  }
}

std::string describe_details(Facts &facts, const CheckState &check) {
  std::string text;
  for (std::size_t i = 0; i < check.details.size(); ++i) {
    text += i == 0 ? "" : i + 1 == check.details.size() ? " and " : ", ";
    try {
      text += concat(facts.evaluate_outside_variant(check.details[i]));
    } catch (const Error &) {
      text += "a number that overflows"; // The check's own message says more than that error.
    }
  }
  return text;
}

} // namespace

std::string describe_refusal(Facts &facts, const CheckState &check,
                             std::span<const std::uint64_t> rounds) {
  const KernelState &kernel = *facts.kernel;
  std::string text = concat("kernel '", kernel.name(), "': ", check.description->Message);
  if (!check.details.empty())
    text += concat(" (", describe_details(facts, check), ")");
  const char *gap = "; ";
  for (std::uint32_t position : arguments_in(kernel.formulas, check))
    text += concat(std::exchange(gap, ", "),
                   describe_argument(kernel.parameters[position], facts.arguments[position]));
  if (rounds.size() == 1)
    text += concat("; in round ", rounds[0], " of the loop, counting from 0");
  else if (!rounds.empty())
    text += concat("; in rounds (", join(rounds, ", "), ") of the loops, counting from 0");
  return text;
}

} // namespace vkk::runtime
