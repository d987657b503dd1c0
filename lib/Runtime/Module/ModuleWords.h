// Takes a SPIR-V module apart into instructions, and puts one together.
#pragma once

#include <spirv/unified1/spirv.hpp11>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace vkk::runtime {

using Id = std::uint32_t;

struct Instruction {
  spv::Op op{};
  std::span<const std::uint32_t> operands;

  /// 0 past the last one, since a module may be damaged.
  template <class T = std::uint32_t> T operand(std::size_t index) const {
    return static_cast<T>(index < operands.size() ? operands[index] : 0);
  }
  std::string_view text_from(std::size_t index) const;
};

// A module has at least its header.
std::vector<Instruction> instructions_of(std::span<const std::byte> module);
/// The 3 of SPIR-V 1.3.
std::uint32_t minor_version_of(std::span<const std::byte> module);

/// Writes a changed copy of a module, one instruction after another.
class ModuleCopy {
public:
  /// Takes only its header.
  explicit ModuleCopy(std::span<const std::byte> module);

  Id new_id();
  void add(const Instruction &instruction);
  template <class... Operands> void add(spv::Op op, Operands... operands) {
    const std::uint32_t all[]{static_cast<std::uint32_t>(operands)...};
    add({op, all});
  }
  void add_extension(std::string_view name);

  std::vector<std::uint32_t> words;
};

} // namespace vkk::runtime
