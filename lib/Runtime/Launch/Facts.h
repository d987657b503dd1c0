// Evaluates the manifest's expressions for one launch. Each part is worked out when it is first
// needed, and again only once something that it depends on has changed.
#pragma once

#include "Launch/Arguments.h"
#include "Platform/Message.h"

namespace vkk::runtime {

using Axes = std::array<std::int64_t, 3>;

struct VariantFacts {
  bool merges_aliases = false;
  Axes local_size{};
  std::uint32_t subgroup_size = 0; ///< 0 if the device does not tell.
};

struct ServiceOffsets {
  std::int64_t spill = 0, constants = 0, fault = 0, print = 0;
};

class Facts {
public:
  // Call `restart` after changing any of these.
  const KernelState *kernel = nullptr;
  Driver *driver = nullptr;
  std::vector<BoundArgument> arguments;
  Axes global_size{}, global_offset{};
  bool has_device_range = false;            ///< Then `global_size` only stands in for it.
  std::optional<Axes> requested_local_size; ///< By the launch or by the kernel.
  std::uint32_t print_bytes = 0;
  std::int64_t max_invocations = 0; ///< The device's limit, or a pipeline's if that is lower.

  /// Forgets every value, and sets the variables to 0.
  void restart();

  const VariantFacts &variant() const { return variant_; }
  void set_variant(const VariantFacts &variant);
  void set_group_base(const Axes &base);
  void set_service_offsets(const ServiceOffsets &offsets);
  const std::vector<std::int64_t> &variables() const { return variables_; }
  /// Those from position `first` on. Returns whether any has changed.
  bool set_variables(std::span<const std::int64_t> values, std::size_t first = 0);

  std::int64_t evaluate(Formula formula) {
    return is_known(formula) ? values_[formula].value : work_out(formula);
  }
  /// For one that belongs to no variant.
  std::int64_t evaluate_outside_variant(Formula formula);

  std::uint32_t usual_subgroup_size() const {
    return kernel->description->SubgroupSize.value_or(driver->info.limits.subgroup_size);
  }
  std::uint64_t max_bound_bytes() const {
    return std::min(driver->info.limits.max_bound_bytes, vkkc::MaxBoundBytes);
  }
  /// The words of its buffer that a buffer argument is bound with.
  ByteSpan bound_range(std::size_t position) const;
  /// Where in the buffer a kernel's offsets count from, given the start of the bound range.
  std::int64_t origin(std::int64_t range_begin) const {
    return driver->info.limits.binding_alignment == 0 ? 0 : range_begin;
  }

  template <class... Parts> [[noreturn]] void reject(ErrorCode code, const Parts &...parts) const {
    fail(code, "kernel '", kernel->name(), "' ", parts...);
  }

private:
  struct Value {
    std::int64_t value = 0;
    std::uint64_t time = 0;
  };

  bool is_known(Formula formula) const {
    return values_[formula].time >= changed_at_[nodes_[formula].group];
  }
  void note_change(Inputs inputs);
  std::int64_t work_out(Formula formula);
  std::int64_t leaf(const FormulaNode &node) const;
  std::int64_t arithmetic(vkkc::Expression::Op op, std::int64_t left, std::int64_t right) const;
  std::int64_t about_argument(const FormulaNode &node) const;

  bool has_aliases_ = false;
  VariantFacts variant_;
  Axes group_base_{};
  ServiceOffsets service_;
  std::vector<std::int64_t> variables_;

  const FormulaNode *nodes_ = nullptr;
  /// Counts changes, across launches, so that no value ever has to be cleared.
  std::uint64_t time_ = 0;
  std::vector<std::uint64_t> changed_at_; ///< For each group.
  std::vector<Value> values_;
  std::vector<Formula> path_; ///< To the node in hand. A formula may be too deep for recursion.
};

} // namespace vkk::runtime
