#include "Module/ExecutionModes.h"

#include "Module/ModuleWords.h"
#include "Platform/Message.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace vkk::runtime {
namespace {

using spv::Capability;
using spv::ExecutionMode;

struct FloatControl {
  std::string_view feature; ///< Without its width.
  Capability capability;
  ExecutionMode mode;
};

constexpr std::array float_controls{
    FloatControl{"shaderSignedZeroInfNanPreserveFloat", Capability::SignedZeroInfNanPreserve,
                 ExecutionMode::SignedZeroInfNanPreserve},
    FloatControl{"shaderDenormPreserveFloat", Capability::DenormPreserve,
                 ExecutionMode::DenormPreserve},
    FloatControl{"shaderRoundingModeRTEFloat", Capability::RoundingModeRTE,
                 ExecutionMode::RoundingModeRTE},
};

class ModeAdder {
public:
  ModeAdder(std::span<const std::byte> module, std::string_view entry_point,
            std::span<const std::string> features)
      : instructions_(instructions_of(module)), out_(module) {
    for (const Instruction &each : instructions_)
      note(each, entry_point);
    auto wants = [&](std::string_view name) { return std::ranges::count(features, name) != 0; };
    for (const FloatControl &control : float_controls)
      for (std::uint32_t bits : {16U, 32U, 64U})
        if (wants(concat(control.feature, bits))) {
          capabilities_.insert(control.capability);
          float_modes_.emplace(control.mode, bits);
        }
    if (!float_modes_.empty() && minor_version_of(module) < 4)
      extensions_.insert("SPV_KHR_float_controls");
    reconverges_ = wants("shaderMaximalReconvergence");
    if (reconverges_)
      extensions_.insert("SPV_KHR_maximal_reconvergence");
    if (wants("shaderFloatControls2") && keeps_special_values())
      forbid_fast_math();
  }

  std::vector<std::uint32_t> write() && {
    for (Capability capability : capabilities_)
      out_.add(spv::Op::OpCapability, capability);
    for (std::string_view extension : extensions_)
      out_.add_extension(extension);
    spv::Op previous{};
    bool is_in_functions = false;
    for (const Instruction &each : instructions_) {
      if (std::exchange(previous, each.op) == spv::Op::OpEntryPoint &&
          each.op != spv::Op::OpEntryPoint)
        write_modes();
      if (each.op == spv::Op::OpFunction && !std::exchange(is_in_functions, true))
        write_constant();
      if (!is_replaced(each))
        out_.add(each);
    }
    return std::move(out_.words);
  }

private:
  bool is_float_mode(const Instruction &each) const {
    return each.op == spv::Op::OpExecutionMode && each.operand(0) == entry_ &&
           std::ranges::count(float_controls, each.operand<ExecutionMode>(1),
                              &FloatControl::mode) != 0;
  }

  void note(const Instruction &each, std::string_view entry_point) {
    if (each.op == spv::Op::OpCapability)
      capabilities_.insert(each.operand<Capability>(0));
    else if (each.op == spv::Op::OpExtension)
      extensions_.insert(each.text_from(0));
    else if (each.op == spv::Op::OpEntryPoint && each.text_from(2) == entry_point)
      entry_ = each.operand(1);
    else if (is_float_mode(each))
      float_modes_.emplace(each.operand<ExecutionMode>(1), each.operand(2));
    else if (each.op == spv::Op::OpTypeFloat && each.operands.size() == 2) // Not bfloat16.
      float_types_[each.operand(1)] = each.operand(0);
    else if (each.op == spv::Op::OpTypeInt && each.operand(1) == 32)
      word_type_ = each.operand(0);
  }

  bool keeps_special_values() const {
    return !float_types_.empty() && std::ranges::all_of(float_types_, [&](const auto &type) {
      return float_modes_.contains({ExecutionMode::SignedZeroInfNanPreserve, type.first});
    });
  }

  /// SignedZeroInfNanPreserve does not cover GLSL.std.450, as FPFastMathDefault does.
  void forbid_fast_math() {
    no_flags_ = out_.new_id();
    capabilities_.insert(Capability::FloatControls2);
    extensions_.insert("SPV_KHR_float_controls2");
    std::erase_if(float_modes_, [](const auto &mode) {
      return mode.first == ExecutionMode::SignedZeroInfNanPreserve;
    });
  }

  bool is_replaced(const Instruction &each) const {
    if (each.op == spv::Op::OpDecorate)
      return no_flags_ != 0 && each.operand<spv::Decoration>(1) == spv::Decoration::NoContraction;
    return each.op == spv::Op::OpCapability || each.op == spv::Op::OpExtension ||
           is_float_mode(each);
  }

  void write_modes() {
    for (auto [mode, bits] : float_modes_)
      out_.add(spv::Op::OpExecutionMode, entry_, mode, bits);
    if (reconverges_)
      out_.add(spv::Op::OpExecutionMode, entry_, ExecutionMode::MaximallyReconvergesKHR);
    if (no_flags_ != 0)
      for (auto [bits, type] : float_types_)
        out_.add(spv::Op::OpExecutionModeId, entry_, ExecutionMode::FPFastMathDefault, type,
                 no_flags_);
  }

  void write_constant() {
    if (no_flags_ == 0)
      return;
    if (word_type_ == 0) {
      word_type_ = out_.new_id();
      out_.add(spv::Op::OpTypeInt, word_type_, 32, 0);
    }
    out_.add(spv::Op::OpConstant, word_type_, no_flags_, spv::FPFastMathModeMask::MaskNone);
  }

  std::vector<Instruction> instructions_;
  ModuleCopy out_;
  Id entry_ = 0, word_type_ = 0;
  Id no_flags_ = 0;                         ///< The operand of FPFastMathDefault, if that is added.
  std::map<std::uint32_t, Id> float_types_; ///< By width.
  std::set<Capability> capabilities_;
  std::set<std::string_view> extensions_;
  std::set<std::pair<ExecutionMode, std::uint32_t>> float_modes_;
  bool reconverges_ = false;
};

} // namespace

std::vector<std::uint32_t> with_execution_modes(std::span<const std::byte> module,
                                                std::string_view entry_point,
                                                std::span<const std::string> features) {
  return ModeAdder(module, entry_point, features).write();
}

} // namespace vkk::runtime
