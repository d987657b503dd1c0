// Evaluates the manifest's expressions for one launch.
#pragma once

#include "Launch/Arguments.h"

namespace vkk::runtime {

using Axes = std::array<std::int64_t, 3>;

struct Facts {
  const KernelState *kernel = nullptr;
  Driver *driver = nullptr;
  std::vector<BoundArgument> arguments;
  Axes global_size{}, global_offset{};
  std::uint32_t print_bytes = 0;
  std::int64_t max_invocations = 0; ///< The device's limit, or a pipeline's if that is lower.

  // Of the variant in hand.
  bool merges_aliases = false;
  Axes local_size{};
  std::uint32_t subgroup_size = 0; ///< 0 if the device does not tell.

  // Of the dispatch in hand.
  Axes group_base{};
  std::int64_t spill_offset = 0, constants_offset = 0, fault_offset = 0, print_offset = 0;

  std::int64_t evaluate(const Formula &formula) const {
    return formula.op == vkkc::Expression::Op::Constant ? formula.number : evaluate_node(formula);
  }

  /// The words of its buffer that a buffer argument is bound with.
  ByteSpan bound_range(std::size_t position) const;
  /// Where in the buffer a kernel's offsets count from, given the start of the bound range.
  std::int64_t origin(std::int64_t range_begin) const {
    return driver->info.limits.binding_alignment == 0 ? 0 : range_begin;
  }

private:
  std::int64_t evaluate_node(const Formula &formula) const;
  std::int64_t arithmetic(vkkc::Expression::Op op, std::int64_t left, std::int64_t right) const;
  std::int64_t about_argument(const Formula &formula) const;
};

} // namespace vkk::runtime
