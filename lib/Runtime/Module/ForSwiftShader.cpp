// SwiftShader goes on computing a loop's values in the lanes that have left the loop, and only
// skips their stores. So a value that is used after its loop is stored in a variable as soon as it
// is computed, and is read back from there.
#include "Module/ForSwiftShader.h"

#include "Module/ModuleWords.h"

#include <map>
#include <set>
#include <utility>

namespace vkk::runtime {
namespace {

class SwiftShaderAdapter {
public:
  explicit SwiftShaderAdapter(std::span<const std::byte> module)
      : instructions_(instructions_of(module)), out_(module) {}

  std::vector<std::uint32_t> run() {
    for (const Instruction &each : instructions_)
      survey(each);
    function_ = 0;
    for (const Instruction &each : instructions_)
      write(each);
    return std::move(out_.words);
  }

private:
  struct Kept {
    Id function, type, variable = 0, computed = 0;
  };

  /// A loop's blocks lie between its header and its merge block. A literal may be taken for a use,
  /// which does no harm.
  void survey(const Instruction &each) {
    using enum spv::Op;
    if (each.op == OpTypeBool || each.op == OpTypeInt || each.op == OpTypeFloat ||
        each.op == OpTypeVector || each.op == OpTypeStruct)
      value_types_.insert(each.operand(0));
    if (each.op == OpFunction)
      function_ = each.operand(1);
    if (each.op == OpLoopMerge)
      open_loops_.push_back(each.operand(0));
    if (each.op == OpLabel && !open_loops_.empty() && open_loops_.back() == each.operand(0)) {
      ended_loops_.insert(open_loops_.back());
      open_loops_.pop_back();
    }
    for (Id operand : each.operands)
      if (auto found = in_loops_.find(operand);
          found != in_loops_.end() && ended_loops_.contains(found->second.first))
        kept_.insert({operand, found->second.second});
    if (!open_loops_.empty() && has_value(each))
      in_loops_.insert({each.operand(1), {open_loops_.back(), {function_, each.operand(0)}}});
  }

  /// In a function, only the type of a result is a first operand that is a type.
  bool has_value(const Instruction &each) const {
    return each.operands.size() >= 3 && value_types_.contains(each.operand(0));
  }

  void declare_pointer_types() {
    for (const auto &[value, kept] : kept_)
      if (auto [pointer, is_new] = pointer_types_.try_emplace(kept.type); is_new)
        out_.add(spv::Op::OpTypePointer, pointer->second = out_.new_id(),
                 spv::StorageClass::Function, kept.type);
  }

  template <class Action> void for_each_in_function(Action action) {
    for (auto &[value, kept] : kept_)
      if (kept.function == function_)
        action(kept);
  }

  void write(const Instruction &each) {
    using enum spv::Op;
    if (each.op == OpFunction) {
      declare_pointer_types();
      function_ = each.operand(1);
      is_before_body_ = true;
    }
    bool is_prelude = each.op == OpFunction || each.op == OpFunctionParameter ||
                      each.op == OpLabel || each.op == OpVariable || each.op == OpPhi ||
                      each.op == OpLine || each.op == OpNoLine;
    if (!is_prelude) {
      if (std::exchange(is_before_body_, false))
        declare_variables();
      for (Id value : std::exchange(unstored_, {})) {
        const Kept &kept = kept_.at(value);
        out_.add(OpStore, kept.variable, kept.computed);
        out_.add(OpLoad, kept.type, value, kept.variable);
      }
    }
    std::vector<std::uint32_t> operands(each.operands.begin(), each.operands.end());
    if (each.op == OpDecorate && kept_.contains(operands.at(0)))
      operands[0] = computed_id(operands[0]);
    if (function_ != 0 && has_value(each) && kept_.contains(operands[1]))
      unstored_.push_back(std::exchange(operands[1], computed_id(operands[1])));
    out_.add({each.op, operands});
  }

  Id computed_id(Id value) {
    Id &id = kept_.at(value).computed;
    return id = id != 0 ? id : out_.new_id();
  }

  /// The copy keeps SwiftShader's optimizer from turning a variable back into a value.
  void declare_variables() {
    for_each_in_function([&](Kept &kept) {
      out_.add(spv::Op::OpVariable, pointer_types_.at(kept.type), kept.variable = out_.new_id(),
               spv::StorageClass::Function);
    });
    for_each_in_function(
        [&](const Kept &kept) { out_.add(spv::Op::OpCopyMemory, kept.variable, kept.variable); });
  }

  std::vector<Instruction> instructions_;
  ModuleCopy out_;
  std::set<Id> value_types_, ended_loops_;
  /// A loop is known by its merge block.
  std::vector<Id> open_loops_;
  std::map<Id, std::pair<Id, Kept>> in_loops_;
  std::map<Id, Kept> kept_;
  std::map<Id, Id> pointer_types_;
  std::vector<Id> unstored_;
  Id function_ = 0;
  bool is_before_body_ = false;
};

} // namespace

std::vector<std::uint32_t> adapted_to_swiftshader(std::span<const std::byte> module) {
  return SwiftShaderAdapter(module).run();
}

} // namespace vkk::runtime
