#include "Module/PushedFromBuffer.h"

#include "Module/ModuleWords.h"

#include <algorithm>
#include <map>

namespace vkk::runtime {

std::vector<std::uint32_t> with_pushed_from_buffer(std::span<const std::byte> module,
                                                   std::span<const std::uint32_t> words,
                                                   vkkc::Binding binding, std::uint32_t offset) {
  using enum spv::Op;
  constexpr std::uint32_t members = vkkc::MaxPushConstantBytes / 4;
  constexpr auto uniform = spv::StorageClass::Uniform;
  std::vector<Instruction> instructions = instructions_of(module);
  auto push = std::ranges::find_if(instructions, [](const Instruction &each) {
    return each.op == OpVariable &&
           each.operand<spv::StorageClass>(2) == spv::StorageClass::PushConstant;
  });
  Id push_variable = push != instructions.end() ? push->operand(1) : 0;

  ModuleCopy out(module);
  Id block = out.new_id(), block_pointer = out.new_id(), word_pointer = out.new_id();
  Id variable = out.new_id(), word = 0;
  std::map<Id, std::uint32_t> constants;
  bool is_decorated = false;
  for (const Instruction &each : instructions) {
    std::vector<std::uint32_t> operands(each.operands.begin(), each.operands.end());
    if (each.op == OpEntryPoint && push_variable != 0 && minor_version_of(module) >= 4) {
      operands.push_back(variable);
    } else if (each.op == OpDecorate && push_variable != 0 && !std::exchange(is_decorated, true)) {
      out.add(OpDecorate, block, spv::Decoration::Block);
      for (std::uint32_t member = 0; member < members; ++member)
        out.add(OpMemberDecorate, block, member, spv::Decoration::Offset, offset + 4 * member);
      out.add(OpDecorate, variable, spv::Decoration::DescriptorSet, binding.Set);
      out.add(OpDecorate, variable, spv::Decoration::Binding, binding.Index);
    } else if (each.op == OpTypeInt && each.operand(1) == 32 && each.operand(2) == 0) {
      word = each.operand(0);
    } else if (each.op == OpConstant) {
      constants[each.operand(1)] = each.operand(2);
    } else if (each.op == OpVariable && each.operand(1) == push_variable) {
      std::vector<std::uint32_t> declaration(1 + members, word);
      declaration[0] = block;
      out.add({OpTypeStruct, declaration});
      out.add(OpTypePointer, block_pointer, uniform, block);
      out.add(OpTypePointer, word_pointer, uniform, word);
      out.add(OpVariable, block_pointer, variable, uniform);
    } else if (each.op == OpAccessChain && operands.size() == 4 && operands[2] == push_variable &&
               std::ranges::count(words, constants[operands[3]]) != 0) {
      operands[0] = word_pointer;
      operands[2] = variable;
    }
    out.add({each.op, operands});
  }
  return std::move(out.words);
}

} // namespace vkk::runtime
