// A loaded bundle, with the manifest's names resolved so that a launch looks nothing up.
#pragma once

#include "Bundle/Formulas.h"
#include "vkkc/Manifest/Manifest.h"
#include <vkk/runtime/kernel.h>

#include <map>

namespace vkk::runtime {

struct VariantState {
  const vkkc::Variant *description = nullptr;
  std::span<const std::byte> module, constants;
  std::optional<Formula> when;
  std::array<Formula, 3> workgroup_size{}, groups{};
  Formula shared_bytes = 0;
  std::vector<Formula> hidden, spec_constants;
  std::vector<std::size_t> late_hidden; ///< The positions of those that depend on the dispatch.
  Inputs late_inputs = 0;               ///< Of those.
  std::vector<std::uint32_t> spec_ids;  ///< The arguments' words, then `spec_constants`.
  bool merges_aliases = false;          ///< Arguments that share a buffer share a bound range.
  bool uses_subgroups = false;
  bool reads_subgroup_size = false;     ///< In an expression.
  std::uint32_t matrix_invocations = 0; ///< If whole workgroups hold its matrices.
};

/// A dispatch.
struct StepState {
  std::optional<Formula> scratch_bytes;
  std::vector<bool> writes;           ///< For each argument.
  std::vector<VariantState> variants; ///< The newest target first.
  bool is_invariant = true;           ///< No variable bears on its variant, grid or pipeline.
};

struct CheckState {
  const vkkc::Precondition *description = nullptr;
  Formula holds = 0;
  std::vector<Formula> details;
};

/// An item of the manifest's `steps`.
struct Action {
  enum class Kind : std::uint8_t { dispatch, check, loop };

  std::optional<Formula> when;
  Kind kind = Kind::dispatch;
  std::size_t index = 0; ///< In the kernel's `steps`, `checks` or `loops`.
};

struct LoopState {
  const vkkc::StepLoop *description = nullptr;
  std::size_t first_variable = 0; ///< Its own follow each other among the kernel's.
  std::vector<Formula> first, next;
  Formula again = 0;
  std::vector<Action> body;
};

struct BundleState;

struct KernelState {
  const vkkc::Kernel *description = nullptr;
  const BundleState *bundle = nullptr;
  std::vector<Parameter> parameters;
  /// The first of those. The others are these variables of the bundle.
  std::vector<Parameter> given_parameters;
  std::vector<std::size_t> variables;
  std::vector<std::size_t> resources; ///< The positions of those that are no storage buffers.
  Formulas formulas;
  std::vector<CheckState> preconditions;
  std::optional<Formula> scratch_bytes;
  std::uint64_t least_scratch_bytes = 0; ///< To hold the words of its loops.
  std::vector<Action> body;
  std::vector<StepState> steps; ///< Also those in loops.
  std::vector<CheckState> checks;
  std::vector<LoopState> loops;
  std::size_t variable_count = 0;
  std::uint32_t push_bytes = 0;  ///< The most of any variant.
  bool may_replay = false;       ///< Commands are kept for launches that repeat.
  std::uint32_t alignment = 256; ///< Of bound ranges: it suits every device and element.
  bool is_physical = false;      ///< Built with `--addressing=physical`.
  bool follows_pointers = false; ///< It may reach memory that is not an argument.

  const std::string &name() const { return description->Name; }
  /// Throws if there is no such parameter.
  std::size_t position_of(std::string_view parameter) const;
};

struct BundleState {
  std::string manifest_text;
  vkkc::Manifest manifest;
  std::map<std::string, std::vector<std::byte>> files;
  std::vector<KernelState> kernels;
};

ElementType element_type(const vkkc::DataType &type);

/// `files` holds every file that the kernel names.
KernelState resolve_kernel(const vkkc::Kernel &kernel,
                           const std::map<std::string, std::vector<std::byte>> &files);

} // namespace vkk::runtime
