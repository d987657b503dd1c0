// Writes the runtime's own small SPIR-V modules, which must exist without the compiler.
#pragma once

#include "vkk/runtime/device.h"

#include <cstdint>
#include <cstring>
#include <map>
#include <spirv/unified1/spirv.hpp>
#include <string_view>
#include <vector>

namespace vkk::runtime {

/// A module has one function. The calls go in the order of SPIR-V's sections.
class ModuleBuilder {
public:
  using Words = std::vector<std::uint32_t>;

  enum CommonId : std::uint32_t { entry = 1, void_type, function_type, word, first_own_id };

  /// Starts with the capabilities that every module needs. The ids from `first_own_id` up to
  /// `first_free_id` are the caller's to choose.
  ModuleBuilder(Backend backend, std::uint32_t first_free_id)
      : is_vulkan_(backend == Backend::vulkan),
        words_{spv::MagicNumber, is_vulkan_ ? 0x00010300U : 0x00010000U, 0, first_free_id, 0} {
    using namespace spv;
    for (std::uint32_t capability :
         is_vulkan_ ? Words{CapabilityShader}
                    : Words{CapabilityAddresses, CapabilityKernel, CapabilityInt64})
      emit(OpCapability, {capability});
  }

  bool is_vulkan() const { return is_vulkan_; }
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

  /// OpenCL takes the workgroup's size from the launch.
  void declare_entry(std::string_view name, std::uint32_t invocations, const Words &inputs = {}) {
    using namespace spv;
    emit(OpMemoryModel, is_vulkan_ ? Words{AddressingModelLogical, MemoryModelGLSL450}
                                   : Words{AddressingModelPhysical64, MemoryModelOpenCL});
    emit(OpEntryPoint, {is_vulkan_ ? ExecutionModelGLCompute : ExecutionModelKernel, entry}, name,
         inputs);
    if (is_vulkan_)
      emit(OpExecutionMode, {entry, ExecutionModeLocalSize, invocations, 1, 1});
  }

  /// Vulkan's storage buffers, which are bound in this order in set 0.
  void decorate_buffers(const Words &variables, std::uint32_t element_bytes) {
    using namespace spv;
    buffers_ = variables;
    elements_ = new_id();
    block_ = new_id();
    emit(OpDecorate, {elements_, DecorationArrayStride, element_bytes});
    emit(OpDecorate, {block_, DecorationBlock});
    emit(OpMemberDecorate, {block_, 0, DecorationOffset, 0});
    for (std::uint32_t binding = 0; binding < buffers_.size(); ++binding) {
      emit(OpDecorate, {buffers_[binding], DecorationDescriptorSet, 0});
      emit(OpDecorate, {buffers_[binding], DecorationBinding, binding});
    }
  }

  void declare_common_types() {
    emit(spv::OpTypeVoid, {void_type});
    emit(spv::OpTypeInt, {word, 32, 0});
  }

  void declare_buffers(std::uint32_t element_type) {
    using namespace spv;
    std::uint32_t pointer = new_id();
    emit(OpTypeRuntimeArray, {elements_, element_type});
    emit(OpTypeStruct, {block_, elements_});
    emit(OpTypePointer, {pointer, StorageClassStorageBuffer, block_});
    for (std::uint32_t variable : buffers_)
      emit(OpVariable, {pointer, variable, StorageClassStorageBuffer});
  }

  /// Each parameter is a type and an id.
  void begin_function(const std::vector<std::pair<std::uint32_t, std::uint32_t>> &parameters = {}) {
    Words types;
    for (auto [type, id] : parameters)
      types.push_back(type);
    emit(spv::OpTypeFunction, {function_type, void_type}, {}, types);
    function_start_ = words_.size();
    emit(spv::OpFunction, {void_type, entry, spv::FunctionControlMaskNone, function_type});
    for (auto [type, id] : parameters)
      emit(spv::OpFunctionParameter, {type, id});
    emit(spv::OpLabel, {new_id()});
  }

  /// For use in the function. A type other than `word` is an integer of 64 bits.
  std::uint32_t constant(std::uint32_t type, std::size_t number) {
    auto [known, is_new] = constants_.try_emplace({type, static_cast<std::uint32_t>(number)});
    return is_new ? known->second = new_id() : known->second;
  }

  Words finish() {
    emit(spv::OpReturn, {});
    emit(spv::OpFunctionEnd, {});
    Words function(words_.begin() + std::ptrdiff_t(function_start_), words_.end());
    words_.resize(function_start_);
    for (auto [key, id] : constants_)
      emit(spv::OpConstant, {key.first, id, key.second}, {}, Words(key.first == word ? 0 : 1));
    words_.insert(words_.end(), function.begin(), function.end());
    return std::move(words_);
  }

private:
  static constexpr std::size_t bound_position = 3;

  bool is_vulkan_;
  Words words_;
  Words buffers_;
  std::uint32_t elements_ = 0, block_ = 0;
  std::size_t function_start_ = 0;
  /// By type and value.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> constants_;
};

} // namespace vkk::runtime
