// Writes the runtime's own small SPIR-V modules, which must exist without the compiler.
#pragma once

#include <cstdint>
#include <cstring>
#include <spirv/unified1/spirv.hpp>
#include <string_view>
#include <vector>

namespace vkk::runtime {

class ModuleBuilder {
public:
  using Words = std::vector<std::uint32_t>;

  /// The ids below `first_free_id` are the caller's to choose.
  ModuleBuilder(std::uint32_t version, std::uint32_t first_free_id)
      : words_{spv::MagicNumber, version, 0, first_free_id, 0} {}

  std::uint32_t new_id() { return words_[bound_position]++; }

  void emit(spv::Op op, const Words &operands, std::string_view text = {}, const Words &rest = {}) {
    std::size_t start = words_.size();
    words_.push_back(op);
    words_.insert(words_.end(), operands.begin(), operands.end());
    if (std::size_t end = words_.size(); !text.empty()) {
      words_.resize(end + text.size() / 4 + 1);
      std::memcpy(&words_[end], text.data(), text.size());
    }
    words_.insert(words_.end(), rest.begin(), rest.end());
    words_[start] |= static_cast<std::uint32_t>(words_.size() - start) << spv::WordCountShift;
  }

  /// Returns the new id of the result.
  std::uint32_t value(spv::Op op, std::uint32_t type, Words operands = {}) {
    std::uint32_t id = new_id();
    operands.insert(operands.begin(), {type, id});
    emit(op, operands);
    return id;
  }

  const Words &words() const { return words_; }

private:
  static constexpr std::size_t bound_position = 3;

  Words words_;
};

} // namespace vkk::runtime
