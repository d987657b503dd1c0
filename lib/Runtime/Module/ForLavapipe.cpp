// lavapipe takes a subgroup's barrier for one of the workgroup, and so loses count if only some
// subgroups reach it. Its lanes run in step, so the barrier's order of memory is enough.
//
// It also reads an address that all lanes share even if none of them is active. So each address
// gets a zero added that depends on the lane: no square has its second bit set.
#include "Module/ForLavapipe.h"

#include "Module/ModuleWords.h"

#include <map>
#include <utility>

namespace vkk::runtime {
namespace {

class LavapipeAdapter {
public:
  explicit LavapipeAdapter(std::span<const std::byte> module)
      : instructions_(instructions_of(module)), out_(module) {}

  std::vector<std::uint32_t> run() {
    for (const Instruction &each : instructions_)
      survey(each);
    hides_addresses_ = hides_addresses_ && word_ != 0 && wide_ != 0;
    adds_lane_ = hides_addresses_ && lane_ == 0;
    if (adds_lane_) {
      lane_ = out_.new_id();
      out_.add(spv::Op::OpCapability, spv::Capability::GroupNonUniform);
    }
    for (const Instruction &each : instructions_)
      write(each);
    return std::move(out_.words);
  }

private:
  void survey(const Instruction &each) {
    if (each.op == spv::Op::OpTypeInt && each.operand(2) == 0 && each.operand(1) >= 32)
      (each.operand(1) == 32 ? word_ : wide_) = each.operand(0);
    else if (each.op == spv::Op::OpConstant && each.operand(0) == word_)
      constants_[each.operand(1)] = each.operand(2);
    else if (each.op == spv::Op::OpDecorate &&
             each.operand<spv::Decoration>(1) == spv::Decoration::BuiltIn &&
             each.operand<spv::BuiltIn>(2) == spv::BuiltIn::SubgroupLocalInvocationId)
      lane_ = each.operand(0);
    hides_addresses_ |= each.op == spv::Op::OpConvertUToPtr;
  }

  template <class... Operands> Id compute(spv::Op op, Id type, Operands... operands) {
    Id result = out_.new_id();
    out_.add(op, type, result, operands...);
    return result;
  }

  /// Before the first type, and before the first function.
  void declare_before(spv::Op op) {
    bool is_type = op >= spv::Op::OpTypeVoid && op <= spv::Op::OpTypeFunction;
    if (adds_lane_ && is_type && !std::exchange(has_decorated_, true))
      out_.add(spv::Op::OpDecorate, lane_, spv::Decoration::BuiltIn,
               spv::BuiltIn::SubgroupLocalInvocationId);
    if (!hides_addresses_ || op != spv::Op::OpFunction || two_ != 0)
      return;
    two_ = compute(spv::Op::OpConstant, word_, 2);
    if (adds_lane_) {
      Id pointer = out_.new_id();
      out_.add(spv::Op::OpTypePointer, pointer, spv::StorageClass::Input, word_);
      out_.add(spv::Op::OpVariable, pointer, lane_, spv::StorageClass::Input);
    }
  }

  void write(const Instruction &each) {
    using enum spv::Op;
    declare_before(each.op);
    if (each.op == OpEntryPoint && adds_lane_) {
      std::vector<std::uint32_t> operands(each.operands.begin(), each.operands.end());
      operands.push_back(lane_);
      out_.add({each.op, operands});
    } else if (each.op == OpControlBarrier &&
               constants_[each.operand(0)] == static_cast<std::uint32_t>(spv::Scope::Subgroup)) {
      out_.add(OpMemoryBarrier, each.operand(1), each.operand(2));
    } else if (each.op == OpConvertUToPtr && hides_addresses_) {
      Id lane = compute(OpLoad, word_, lane_);
      Id zero = compute(OpBitwiseAnd, word_, compute(OpIMul, word_, lane, lane), two_);
      Id address = compute(OpIAdd, wide_, each.operand(2), compute(OpUConvert, wide_, zero));
      out_.add(each.op, each.operand(0), each.operand(1), address);
    } else {
      out_.add(each);
    }
  }

  std::vector<Instruction> instructions_;
  ModuleCopy out_;
  std::map<Id, std::uint32_t> constants_;
  Id word_ = 0, wide_ = 0, lane_ = 0, two_ = 0;
  bool hides_addresses_ = false, adds_lane_ = false, has_decorated_ = false;
};

} // namespace

std::vector<std::uint32_t> adapted_to_lavapipe(std::span<const std::byte> module) {
  return LavapipeAdapter(module).run();
}

} // namespace vkk::runtime
