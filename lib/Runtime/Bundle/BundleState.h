// A loaded bundle, with the manifest's names resolved so that a launch looks nothing up.
#pragma once

#include "vkkc/Manifest/Manifest.h"
#include <vkk/runtime/kernel.h>

#include <map>

namespace vkk::runtime {

/// An expression whose arguments are positions.
struct Formula {
  vkkc::Expression::Op op = vkkc::Expression::Op::Constant;
  std::int64_t number = 0;
  std::size_t argument = 0, other_argument = 0;
  std::vector<Formula> operands;
};

struct VariantState {
  const vkkc::Variant *description = nullptr;
  std::span<const std::byte> module, constants;
  std::optional<Formula> when;
  std::array<Formula, 3> workgroup_size, groups;
  Formula shared_bytes;
  std::vector<Formula> hidden, spec_constants;
  std::vector<std::uint32_t> spec_ids; ///< The arguments' words, then `spec_constants`.
  bool merges_aliases = false;         ///< Arguments that share a buffer share a bound range.
  bool uses_subgroups = false;
  bool reads_subgroup_size = false;     ///< In an expression.
  std::uint32_t matrix_invocations = 0; ///< If whole workgroups hold its matrices.
};

struct StepState {
  std::optional<Formula> when;
  std::vector<bool> writes;           ///< For each argument.
  std::vector<VariantState> variants; ///< The newest target first.
};

struct KernelState {
  const vkkc::Kernel *description = nullptr;
  std::vector<Parameter> parameters;
  std::vector<Formula> preconditions;
  std::optional<Formula> scratch_bytes;
  std::vector<StepState> steps;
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

/// `files` holds every file that the kernel names.
KernelState resolve_kernel(const vkkc::Kernel &kernel,
                           const std::map<std::string, std::vector<std::byte>> &files);

} // namespace vkk::runtime
