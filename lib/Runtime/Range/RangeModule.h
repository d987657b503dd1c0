// Writes the prologue of a DeviceRange. Binding 0 is the launch's array, and 1 the RangeRecord.
#pragma once

#include "Bundle/BundleState.h"

namespace vkk::runtime {

inline constexpr const char *range_entry_point = "range";

/// Whether the condition of a `select` is worked out from the real range, or stays as it was for
/// the one that stood in for it.
enum class Choices : std::uint8_t { follow_range, stay };

/// For each formula.
std::vector<bool> depends_on_range(const Formulas &formulas, Choices choices);

struct RangeModule {
  std::vector<std::uint32_t> words;
  std::vector<Formula> operands;
  std::vector<std::uint32_t> pushed_words; ///< Those of the push constants that it works out.
};

/// Unless it `is_wide`, it computes in 32 bits and needs operands from 0 to 2^31 - 1. It gives
/// nothing if that could overflow.
std::optional<RangeModule> range_module(const Formulas &formulas, const VariantState &variant,
                                        bool is_wide);

} // namespace vkk::runtime
