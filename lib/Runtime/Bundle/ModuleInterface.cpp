#include "Bundle/ModuleInterface.h"

#include "Module/ModuleWords.h"
#include "Platform/Message.h"

#include <algorithm>
#include <map>
#include <set>

namespace vkk::runtime {
namespace {

using WorkgroupSize = std::array<std::uint32_t, 3>;

struct ModuleInterface {
  Id entry = 0;
  std::optional<WorkgroupSize> workgroup_size; ///< Unless specialization sets it.
  std::size_t parameters = 0;
  std::map<Id, vkkc::Binding> bindings;
  std::set<Id> accessed;
  Id push_variable = 0;
  std::uint64_t push_bytes = 0; ///< At least.
};

/// Relies on the order of a module's sections: names and decorations come before types.
class InterfaceReader {
public:
  explicit InterfaceReader(std::string_view entry_name) : entry_name_(entry_name) {}

  ModuleInterface read(std::span<const std::byte> module) {
    for (const Instruction &each : instructions_of(module))
      note(each);
    return std::move(found_);
  }

private:
  void note_decoration(const Instruction &each) {
    auto kind = each.operand<spv::Decoration>(1);
    if (kind == spv::Decoration::DescriptorSet)
      found_.bindings[each.operand(0)].Set = each.operand(2);
    else if (kind == spv::Decoration::Binding)
      found_.bindings[each.operand(0)].Index = each.operand(2);
    else if (kind == spv::Decoration::BuiltIn &&
             each.operand<spv::BuiltIn>(2) == spv::BuiltIn::WorkgroupSize)
      found_.workgroup_size.reset();
  }

  void note(const Instruction &each) {
    switch (each.op) {
    case spv::Op::OpEntryPoint:
      if (each.text_from(2) == entry_name_)
        found_.entry = each.operand(1);
      break;
    case spv::Op::OpExecutionMode:
      if (each.operand(0) == found_.entry &&
          each.operand<spv::ExecutionMode>(1) == spv::ExecutionMode::LocalSize)
        found_.workgroup_size = {each.operand(2), each.operand(3), each.operand(4)};
      break;
    case spv::Op::OpDecorate: note_decoration(each); break;
    case spv::Op::OpMemberDecorate:
      if (each.operand<spv::Decoration>(2) == spv::Decoration::Offset)
        sizes_[each.operand(0)] =
            std::max(sizes_[each.operand(0)], std::uint64_t{each.operand(3)} + 1);
      break;
    case spv::Op::OpTypePointer: sizes_[each.operand(0)] = sizes_[each.operand(2)]; break;
    case spv::Op::OpTypeFunction: sizes_[each.operand(0)] = each.operands.size() - 2; break;
    case spv::Op::OpVariable:
      if (each.operand<spv::StorageClass>(2) == spv::StorageClass::PushConstant) {
        found_.push_variable = each.operand(1);
        found_.push_bytes = sizes_[each.operand(0)];
      }
      break;
    case spv::Op::OpFunction:
      if (each.operand(1) == found_.entry)
        found_.parameters = sizes_[each.operand(3)];
      break;
    case spv::Op::OpLoad:
    case spv::Op::OpAccessChain:
    case spv::Op::OpInBoundsAccessChain: found_.accessed.insert(each.operand(2)); break;
    default: break;
    }
  }

  std::string_view entry_name_;
  /// Of a struct or a pointer to one, past its last member's start; of a function, its parameters.
  std::map<Id, std::uint64_t> sizes_;
  ModuleInterface found_;
};

bool binds(const vkkc::Kernel &kernel, vkkc::Binding binding) {
  return kernel.ServiceBuffer == binding ||
         (kernel.Scratch && kernel.Scratch->BoundAt == binding) ||
         std::ranges::count(kernel.Arguments, binding, &vkkc::Argument::BoundAt) != 0;
}

std::size_t opencl_parameters(const vkkc::Kernel &kernel, const vkkc::Variant &variant) {
  std::size_t count =
      variant.PushBytes / 4 + (kernel.Scratch ? 1 : 0) + (kernel.ServiceBuffer ? 1 : 0);
  for (const vkkc::Argument &argument : kernel.Arguments)
    if (vkkc::hasMemory(argument) || argument.Is == vkkc::Argument::Kind::SharedView)
      ++count;
  return count;
}

bool contradicts(const vkkc::Kernel &kernel, const vkkc::Variant &variant, WorkgroupSize size) {
  if (kernel.FixedWorkgroupSize)
    return *kernel.FixedWorkgroupSize != size;
  return !std::ranges::equal(variant.WorkgroupSize, size, [](const auto &given, std::uint32_t own) {
    return given.Operator != vkkc::Expression::Op::Constant || given.Number == own;
  });
}

/// Which operand of an instruction is its memory scope, if any is.
std::optional<std::size_t> scope_operand(spv::Op op, bool counts_atomics) {
  using enum spv::Op;
  if (op == OpMemoryBarrier || op == OpControlBarrier)
    return op == OpMemoryBarrier ? 0 : 1;
  bool is_atomic = (op >= OpAtomicLoad && op <= OpAtomicXor) || op == OpAtomicFAddEXT ||
                   op == OpAtomicFMinEXT || op == OpAtomicFMaxEXT;
  if (is_atomic && counts_atomics)
    return op == OpAtomicStore ? 1 : 3;
  return std::nullopt;
}

bool has_device_scope(std::span<const std::byte> module, bool counts_atomics) {
  std::set<Id> device_scopes;
  for (const Instruction &each : instructions_of(module)) {
    if (each.op == spv::Op::OpConstant && each.operand<spv::Scope>(2) == spv::Scope::Device)
      device_scopes.insert(each.operand(1));
    if (std::optional<std::size_t> scope = scope_operand(each.op, counts_atomics);
        scope && device_scopes.contains(each.operand(*scope)))
      return true;
  }
  return false;
}

} // namespace

bool has_spec_id(std::span<const std::byte> module, std::uint32_t id) {
  return std::ranges::any_of(instructions_of(module), [&](const Instruction &each) {
    return each.op == spv::Op::OpDecorate &&
           each.operand<spv::Decoration>(1) == spv::Decoration::SpecId && each.operand(2) == id;
  });
}

bool uses_device_scope(std::span<const std::byte> module) { return has_device_scope(module, true); }
bool has_device_fence(std::span<const std::byte> module) { return has_device_scope(module, false); }

std::string module_mismatch(const vkkc::Kernel &kernel, const vkkc::Variant &variant,
                            std::span<const std::byte> module) {
  ModuleInterface own = InterfaceReader(variant.EntryPoint).read(module);
  if (own.entry == 0)
    return concat("has no entry point '", variant.EntryPoint, "'");
  if (own.workgroup_size && contradicts(kernel, variant, *own.workgroup_size))
    return concat("has the workgroup size ", join(*own.workgroup_size, ","));
  if (variant.For == vkkc::Target::OpenCL && own.parameters != opencl_parameters(kernel, variant))
    return concat("takes ", own.parameters, " parameters");
  for (const auto &[variable, binding] : own.bindings)
    if (own.accessed.contains(variable) && !binds(kernel, binding))
      return concat("uses set ", binding.Set, ", binding ", binding.Index);
  if (own.accessed.contains(own.push_variable) && own.push_bytes > variant.PushBytes)
    return concat("has more than ", variant.PushBytes, " bytes of push constants");
  return "";
}

} // namespace vkk::runtime
