#include "Module/PrivateArrays.h"

#include "Module/ModuleWords.h"

#include <map>

namespace vkk::runtime {

std::uint64_t private_array_bytes(std::span<const std::byte> module) {
  // The value of a constant, and the bytes of a type or of what a pointer leads to.
  std::map<Id, std::uint64_t> amounts;
  std::uint64_t total = 0;
  for (const Instruction &each : instructions_of(module)) {
    auto amount = [&](std::size_t index) { return amounts[each.operand(index)]; };
    switch (each.op) {
    case spv::Op::OpConstant: amounts[each.operand(1)] = each.operand(2); break;
    case spv::Op::OpTypeInt:
    case spv::Op::OpTypeFloat: amounts[each.operand(0)] = each.operand(1) / 8; break;
    case spv::Op::OpTypeVector: amounts[each.operand(0)] = amount(1) * each.operand(2); break;
    case spv::Op::OpTypeArray: amounts[each.operand(0)] = amount(1) * amount(2); break;
    case spv::Op::OpTypePointer: amounts[each.operand(0)] = amount(2); break;
    case spv::Op::OpVariable:
      total += each.operand<spv::StorageClass>(2) == spv::StorageClass::Function ? amount(0) : 0;
      break;
    default: break;
    }
  }
  return total;
}

} // namespace vkk::runtime
