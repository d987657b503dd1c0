#include "Module/ModuleWords.h"

#include <algorithm>
#include <cstring>

namespace vkk::runtime {
namespace {

constexpr std::size_t version_word = 1, id_bound_word = 3, header_words = 5;

std::span<const std::uint32_t> words_of(std::span<const std::byte> module) {
  return {reinterpret_cast<const std::uint32_t *>(module.data()), module.size() / 4};
}

} // namespace

std::string_view Instruction::text_from(std::size_t index) const {
  std::span rest = operands.subspan(std::min(index, operands.size()));
  std::string_view text(reinterpret_cast<const char *>(rest.data()), rest.size_bytes());
  return text.substr(0, text.find('\0'));
}

std::vector<Instruction> instructions_of(std::span<const std::byte> module) {
  std::vector<Instruction> all;
  std::span words = words_of(module);
  for (std::size_t at = header_words; at < words.size();) {
    std::size_t count = std::clamp<std::size_t>(words[at] >> 16, 1, words.size() - at);
    all.push_back({static_cast<spv::Op>(words[at] & 0xFFFF), words.subspan(at + 1, count - 1)});
    at += count;
  }
  return all;
}

std::uint32_t minor_version_of(std::span<const std::byte> module) {
  return words_of(module)[version_word] >> 8 & 0xFF;
}

ModuleCopy::ModuleCopy(std::span<const std::byte> module)
    : words(words_of(module).data(), words_of(module).data() + header_words) {}

Id ModuleCopy::new_id() { return words[id_bound_word]++; }

void ModuleCopy::add(const Instruction &instruction) {
  auto count = static_cast<std::uint32_t>(1 + instruction.operands.size());
  words.push_back(count << 16 | static_cast<std::uint32_t>(instruction.op));
  words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
}

void ModuleCopy::add_extension(std::string_view name) {
  std::vector<std::uint32_t> text(name.size() / 4 + 1);
  std::memcpy(text.data(), name.data(), name.size());
  add({spv::Op::OpExtension, text});
}

} // namespace vkk::runtime
