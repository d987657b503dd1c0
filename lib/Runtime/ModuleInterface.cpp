#include "ModuleInterface.h"

#include "Message.h"

#include <spirv/unified1/spirv.hpp11>

#include <algorithm>
#include <map>
#include <set>

namespace vkk::runtime {
namespace {

using Id = std::uint32_t;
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
    constexpr std::size_t header_words = 5;
    std::span words(reinterpret_cast<const std::uint32_t *>(module.data()), module.size() / 4);
    for (std::size_t at = header_words; at < words.size();) {
      std::size_t count = std::clamp<std::size_t>(words[at] >> 16, 1, words.size() - at);
      operands_ = words.subspan(at + 1, count - 1);
      note(static_cast<spv::Op>(words[at] & 0xFFFF));
      at += count;
    }
    return std::move(found_);
  }

private:
  template <class T = std::uint32_t> T operand(std::size_t index) const {
    return static_cast<T>(index < operands_.size() ? operands_[index] : 0);
  }

  std::string_view text_from(std::size_t index) const {
    std::span rest = operands_.subspan(std::min(index, operands_.size()));
    std::string_view text(reinterpret_cast<const char *>(rest.data()), rest.size_bytes());
    return text.substr(0, text.find('\0'));
  }

  void note_decoration() {
    auto kind = operand<spv::Decoration>(1);
    if (kind == spv::Decoration::DescriptorSet)
      found_.bindings[operand(0)].Set = operand(2);
    else if (kind == spv::Decoration::Binding)
      found_.bindings[operand(0)].Index = operand(2);
    else if (kind == spv::Decoration::BuiltIn &&
             operand<spv::BuiltIn>(2) == spv::BuiltIn::WorkgroupSize)
      found_.workgroup_size.reset();
  }

  void note(spv::Op op) {
    switch (op) {
    case spv::Op::OpEntryPoint:
      if (text_from(2) == entry_name_)
        found_.entry = operand(1);
      break;
    case spv::Op::OpExecutionMode:
      if (operand(0) == found_.entry &&
          operand<spv::ExecutionMode>(1) == spv::ExecutionMode::LocalSize)
        found_.workgroup_size = {operand(2), operand(3), operand(4)};
      break;
    case spv::Op::OpDecorate: note_decoration(); break;
    case spv::Op::OpMemberDecorate:
      if (operand<spv::Decoration>(2) == spv::Decoration::Offset)
        sizes_[operand(0)] = std::max(sizes_[operand(0)], std::uint64_t{operand(3)} + 1);
      break;
    case spv::Op::OpTypePointer: sizes_[operand(0)] = sizes_[operand(2)]; break;
    case spv::Op::OpTypeFunction: sizes_[operand(0)] = operands_.size() - 2; break;
    case spv::Op::OpVariable:
      if (operand<spv::StorageClass>(2) == spv::StorageClass::PushConstant) {
        found_.push_variable = operand(1);
        found_.push_bytes = sizes_[operand(0)];
      }
      break;
    case spv::Op::OpFunction:
      if (operand(1) == found_.entry)
        found_.parameters = sizes_[operand(3)];
      break;
    case spv::Op::OpAccessChain:
    case spv::Op::OpInBoundsAccessChain: found_.accessed.insert(operand(2)); break;
    default: break;
    }
  }

  std::string_view entry_name_;
  std::span<const std::uint32_t> operands_;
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
    if (vkkc::isBuffer(argument) || argument.Is == vkkc::Argument::Kind::SharedView)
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

} // namespace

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
