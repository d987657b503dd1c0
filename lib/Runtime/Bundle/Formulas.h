// A kernel's expressions as one table, in which each distinct part appears once.
#pragma once

#include "vkkc/Manifest/Expression.h"

namespace vkk::runtime {

/// A position in the table.
using Formula = std::uint32_t;

/// A set of the facts that change in the course of one launch.
using Inputs = std::uint64_t;

namespace input {

inline constexpr Inputs aliases = 1, local_size = 2, subgroup_size = 4;
inline constexpr Inputs group_base = 8, service_offsets = 16;
inline constexpr unsigned first_variable_bit = 5;

inline constexpr Inputs of_variant = aliases | local_size | subgroup_size;
inline constexpr Inputs of_dispatch = group_base | service_offsets;
inline constexpr Inputs variables = ~Inputs{0} << first_variable_bit;

/// Variables that share a bit only cost some evaluations that were not needed.
constexpr Inputs variable(std::size_t position) {
  return Inputs{1} << (first_variable_bit + position % (64 - first_variable_bit));
}

} // namespace input

struct FormulaNode {
  vkkc::Expression::Op op = vkkc::Expression::Op::Constant;
  bool is_leaf = true;
  std::uint32_t group = 0;
  /// Earlier formulas, or for a leaf the positions of the arguments that it names.
  std::array<std::uint32_t, 3> operands{};
  std::int64_t number = 0; ///< For a variable, its position among the kernel's.
};

struct Formulas {
  std::vector<FormulaNode> nodes;
  /// The nodes that depend on the same inputs form a group, whose values go stale together.
  std::vector<Inputs> groups;
  std::array<std::vector<std::uint32_t>, 64> groups_by_input;

  Inputs inputs_of(Formula formula) const { return groups[nodes[formula].group]; }
};

} // namespace vkk::runtime
